#pragma once

#include <optional>

#include "leafcast/base/bytes.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// How long a WAV is and where it loops.
///
/// As in the games, a sound loops from its first cue point: for the length of the region that
/// Cool Edit marks there, or else to its end.
Result<Sound> read_wav(Bytes file);

/// One channel of signed samples.
struct Pcm {
    bool is_wide = false;  ///< 16 bits each, and not 8
    Buffer samples;

    [[nodiscard]] std::vector<int16_t> widened() const;
};

/// Decodes a WAV of any encoding that read_wav() takes. It mixes the channels, unless it is given
/// `only_channel`. A mono file gives its one channel for any number.
Result<Pcm> read_pcm(Bytes file, std::optional<uint32_t> only_channel = {});

/// Writes a mono, 16-bit WAV.
Buffer write_wav(std::span<const int16_t> samples, uint32_t rate);

}  // namespace leafcast
