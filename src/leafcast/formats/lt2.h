// The coded light that Half-Life's Dreamcast port keeps beside a map.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/level/dreamcast/light_codec.h"

namespace leafcast {

/// Styles and sizes are not here, but come from the map.
struct Lt2 {
    LightCodec codec;  ///< Rows or Grid
    Buffer payload;
    /// For each face, where its styles follow one another in the payload; or kNone. Not checked.
    std::vector<uint32_t> offsets;
};

Result<Lt2> read_lt2(Bytes file);

Buffer write_lt2(const Lt2& light);

}  // namespace leafcast
