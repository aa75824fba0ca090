// Lightmaps in fewer bytes, each channel of each luxel within a bound.
#pragma once

#include <optional>

#include "leafcast/base/bytes.h"
#include "leafcast/level/dreamcast/light_codec.h"

namespace leafcast::dreamcast {

inline constexpr int kDefaultLightError = 8;

/// One style of one surface.
struct Lightmap {
    glm::uvec2 size;
    Bytes rgb;
};

struct CodedLight {
    LightCodec codec;
    Buffer bytes;
};

/// What was saved and lost, over some lightmaps.
struct LightTally {
    uint64_t raw_bytes = 0;
    uint64_t coded_bytes = 0;
    uint64_t summed_error = 0;  ///< over every channel
    int worst_error = 0;

    /// Counts one more lightmap, whose error it finds by decoding `coded`.
    void add(const Lightmap& map, const CodedLight& coded);
    [[nodiscard]] double mean_error() const {
        return static_cast<double>(summed_error) /
               static_cast<double>(std::max<uint64_t>(raw_bytes, 1));
    }
};

/// The shortest form found in that codec; none if it cannot keep the bound.
std::optional<CodedLight> encode_light(const Lightmap& map, LightCodec codec, int bound);

/// In whichever codec is shortest. A dark lightmap is held to a tighter bound.
CodedLight encode_light(const Lightmap& map, int bound);

}  // namespace leafcast::dreamcast
