// Sounds as the Dreamcast's sound chip plays them.
#pragma once

#include <algorithm>

#include "leafcast/level/level.h"

namespace leafcast {

/// Yamaha's: four bits a sample, the low half of a byte first.
struct AdpcmState {
    int16_t sample = 0;
    int16_t step = 127;

    void take(unsigned code) {
        static constexpr std::array<int16_t, 8> kGrowth{230, 230, 230, 230, 307, 409, 512, 614};
        const int change = std::min(step * static_cast<int>(2 * (code & 7) + 1) >> 3, INT16_MAX);
        sample = static_cast<int16_t>(
            std::clamp(sample + ((code & 8) != 0 ? -change : change), INT16_MIN, INT16_MAX));
        step = static_cast<int16_t>(std::clamp(step * kGrowth[code & 7] >> 8, 127, 0x6000));
    }
};

/// A stream is blocks of this many samples, each after the AdpcmState that it starts from. So it
/// can be played from anywhere.
inline constexpr uint32_t kStreamBlockFrames = 1024;
inline constexpr uint32_t kStreamBlockBytes = sizeof(AdpcmState) + kStreamBlockFrames / 2;

/// The most that one of the chip's channels can play.
inline constexpr uint32_t kMostChipFrames = 65534;

/// Each voice that may be heard has a ring of 16-bit samples in sound memory, for streams.
inline constexpr uint32_t kSoundMemoryBytes = 2U << 20;
inline constexpr uint32_t kRingFrames = 8192;
inline constexpr uint32_t kResidentSoundBytes =
    kSoundMemoryBytes - kMostVoicesHeard * 2 * kRingFrames;

/// For any codec but Wav.
constexpr uint32_t sound_bytes(SoundCodec codec, uint32_t frames) {
    if (codec == SoundCodec::Stream)
        return (frames + kStreamBlockFrames - 1) / kStreamBlockFrames * kStreamBlockBytes;
    return codec == SoundCodec::Adpcm ? (frames + 1) / 2
                                      : frames * (codec == SoundCodec::Pcm16 ? 2 : 1);
}

/// A sound's samples in the order in which they are heard, and then silence. Not for a WAV.
class SampleReader {
public:
    SampleReader() = default;
    SampleReader(const Level& level, uint32_t sound, uint32_t first_frame);

    int16_t next();

private:
    void seek(uint32_t frame);

    const SoundEntry* entry_ = nullptr;
    const uint8_t* bytes_ = nullptr;
    uint32_t frame_ = 0;
    uint32_t end_ = 0;  ///< of the loop, or else of the sound
    AdpcmState state_;
};

}  // namespace leafcast
