// Sounds as the Dreamcast's sound chip plays them.
#pragma once

#include <algorithm>

#include "leafcast/level/level.h"

namespace leafcast {

/// A decoder of Yamaha's ADPCM: four bits a sample, the low half of a byte first.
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

/// The two samples of a byte, with the first in the low half.
[[gnu::always_inline]] inline uint32_t adpcm_pair(AdpcmState& state, uint8_t byte) {
    state.take(byte);
    const uint32_t first = static_cast<uint16_t>(state.sample);
    state.take(unsigned{byte} >> 4);
    return first | uint32_t{static_cast<uint16_t>(state.sample)} << 16;
}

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

/// The size of a sound's samples, in any codec but Wav.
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
    /// The next two, with the first in the low half.
    [[gnu::always_inline]] uint32_t next_pair() {
        // Within a block of a stream, which is what the console mostly reads.
        if (const uint32_t at = frame_ % kStreamBlockFrames;
            at % 2 == 0 && at > 0 && frame_ + 2 <= end_ && entry_->codec == SoundCodec::Stream)
            [[likely]] {
            const uint8_t byte = bytes_[size_t{frame_} / kStreamBlockFrames * kStreamBlockBytes +
                                        sizeof(state_) + at / 2];
            frame_ += 2;
            return adpcm_pair(state_, byte);
        }
        const uint32_t first = static_cast<uint16_t>(next());
        return first | uint32_t{static_cast<uint16_t>(next())} << 16;
    }

private:
    void seek(uint32_t frame);

    const SoundEntry* entry_ = nullptr;
    const uint8_t* bytes_ = nullptr;
    uint32_t frame_ = 0;
    uint32_t end_ = 0;  ///< of the loop, or else of the sound
    AdpcmState state_;
};

}  // namespace leafcast
