// The sound chip's channels and memory, for sounds and for music.
#pragma once

#include <bit>

#include "hardware/clock.h"
#include "leafcast/level/dreamcast/samples.h"

namespace leafcast::dreamcast::aica {

inline constexpr uintptr_t kSoundMemory = 0xa0800000;
inline constexpr uintptr_t kChannels = 0xa0700000;
inline constexpr uintptr_t kMasterVolume = 0xa0702800;
inline constexpr uintptr_t kWatchedChannel = 0xa070280c;
inline constexpr uintptr_t kWatchedPosition = 0xa0702814;
inline constexpr uintptr_t kProcessorReset = 0xa0702c00;

/// A channel's registers, by their offsets.
enum class Voicing : uint8_t {
    Control = 0,
    Address = 4,
    LoopStart = 8,
    LoopEnd = 12,
    Attack = 16,
    Release = 20,
    Pitch = 24,
    Wobble = 28,
    EffectSend = 32,
    Pan = 36,
    Volume = 40,
};

inline constexpr uint32_t kApplyKeys = 1U << 15;
inline constexpr uint32_t kKeyDown = 1U << 14;
inline constexpr uint32_t kLoops = 1U << 9;

inline void poke(uintptr_t address, uint32_t value) {
    wait_for_sound_bus();
    at_address(address) = value;
}

inline uintptr_t address_of(uint32_t channel, Voicing name) {
    return kChannels + uintptr_t{0x80} * channel + static_cast<uint32_t>(name);
}

inline void poke(uint32_t channel, Voicing name, uint32_t value) {
    poke(address_of(channel, name), value);
}

/// Lets go of a channel's key. Its format and address stay, since it goes on reading its samples
/// while it dies away.
inline void release(uint32_t channel) {
    wait_for_sound_bus();
    const uint32_t control = at_address(address_of(channel, Voicing::Control)) & 0xffff;
    poke(channel, Voicing::Control, (control & ~kKeyDown) | kApplyKeys);
}

/// Writes that many words to sound memory, each of which `next()` gives.
template <class Next>
void write_words(uint32_t address, uint32_t count, Next next) {
    volatile uint32_t* out = &at_address(kSoundMemory + address);
    for (uint32_t i = 0; i < count; ++i) {
        if (i % 8 == 0) wait_for_sound_bus();
        *out++ = next();
    }
}

inline uint32_t ring_of(uint32_t channel) {
    return kResidentSoundBytes + channel * 2 * kRingFrames;
}

inline uint32_t position_of(uint32_t channel) {
    poke(kWatchedChannel, channel << 8);
    wait_for_sound_bus();
    // Until its next sample, 23 microseconds away at most, the chip answers for the last channel.
    Clock::pause(30);
    return at_address(kWatchedPosition) & 0xffff;
}

/// The pitch register's value: an octave and ten bits of fraction, much as a float holds them.
inline uint32_t pitch_word(float frames_a_second) {
    const float ratio = std::clamp(frames_a_second / 44100, 1.0F / 256, 64.0F);
    const uint32_t bits = std::bit_cast<uint32_t>(ratio) + (1U << 12);
    return (((bits >> 23) - 127) & 15) << 11 | (bits >> 13 & 1023);
}

/// How many steps of attenuation take a gain of 1 down to `gain`.
inline uint32_t steps_down(float gain, float steps_a_halving, float most) {
    return static_cast<uint32_t>(static_cast<int>(
        std::clamp(0.5F - steps_a_halving * std::log2(std::max(gain, 1e-6F)), 0.0F, most)));
}

inline constexpr uint32_t kNoFilter = 0x24;
inline constexpr uint32_t kToTheLeft = 0x10;
/// The last two rings are the music's.
inline constexpr uint32_t kMusicRings = kMostVoicesHeard - 2;

inline void set_gain(uint32_t channel, float gain) {
    poke(channel, Voicing::Volume, steps_down(gain, 16, 255) << 8 | kNoFilter);
}

/// `format` is 0 for 16 bits, 1 for 8 and 2 for ADPCM. With no loop, it plays up to `frames`.
inline void key_on(uint32_t channel, uint32_t address, uint32_t format, Range loop, uint32_t frames,
                   uint32_t apply = kApplyKeys) {
    poke(channel, Voicing::Address, address & 0xffff);
    poke(channel, Voicing::LoopStart, loop.first);
    poke(channel, Voicing::LoopEnd, loop.count > 0 ? loop.end() : frames);
    poke(channel, Voicing::Control,
         apply | kKeyDown | (loop.count > 0 ? kLoops : 0) | format << 7 | address >> 16);
}

/// How far a ring of 16-bit samples has been filled.
class Ring {
public:
    /// Fills it to a little ahead of where the chip has `played`, which takes `pace` frames a
    /// second. `write(address, pairs)` puts that many pairs of samples there.
    template <class Write>
    void feed(uint32_t ring, uint32_t played, float pace, Write write) {
        constexpr float kSecondsAhead = 0.15F;
        constexpr float kMostAhead = kRingFrames - 256;
        const auto wanted = static_cast<uint32_t>(
            static_cast<int>(std::clamp(pace * kSecondsAhead, 256.0F, kMostAhead)));
        uint32_t ahead = (written_ - played) % kRingFrames;
        if (ahead > lead_) {
            // After a very long frame the chip has overtaken us.
            written_ = played & ~1U;
            ahead = 0;
        }
        // The lead is built up over some frames, or many voices that start together would make one
        // late.
        const uint32_t most = std::min(wanted, ahead + wanted / 2);
        while (ahead + 1 < most) {
            const uint32_t pairs = std::min(most - ahead, kRingFrames - written_) / 2;
            write(ring_of(ring) + 2 * written_, pairs);
            written_ = (written_ + 2 * pairs) % kRingFrames;
            ahead += 2 * pairs;
        }
        lead_ = ahead;
    }

private:
    uint32_t written_ = 0;
    uint32_t lead_ = 0;  ///< how far that was ahead of the chip
};

}  // namespace leafcast::dreamcast::aica
