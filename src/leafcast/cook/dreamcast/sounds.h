// A level's sounds, made to fit the console.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/level/dreamcast/samples.h"

namespace leafcast::dreamcast {

/// A sound or a track with more samples a second than this has its rate halved until it has not.
inline constexpr uint32_t kHighestSampleRate = 48000;

struct CookedSounds {
    std::vector<SoundEntry> entries;
    Buffer bytes;
    uint32_t slowed = 0;  ///< sounds that were given a lower rate, to fit in RAM
};

/// Encodes a desktop's level's sounds, in `ram` bytes if it can. A sound is PCM while sound memory
/// has room, and else ADPCM; one that is too long for the chip, or for that memory, is streamed.
CookedSounds cook_sounds(const Level& level, uint64_t ram, Warnings& warnings);

/// Returns the four-bit code that brings `state` nearest to the sample, and moves `state` on by it.
unsigned encode_adpcm(AdpcmState& state, int sample);

/// Resamples to half the rate, by the mean of each pair.
void halve_samples(std::vector<int16_t>& samples);

}  // namespace leafcast::dreamcast
