#include "hardware/sound.h"

#include <bit>
#include <cstring>

#include "hardware/clock.h"

namespace leafcast::dreamcast {
namespace {

constexpr uintptr_t kSoundMemory = 0xa0800000;
constexpr uintptr_t kChannels = 0xa0700000;
constexpr uintptr_t kMasterVolume = 0xa0702800;
constexpr uintptr_t kWatchedChannel = 0xa070280c;
constexpr uintptr_t kWatchedPosition = 0xa0702814;
constexpr uintptr_t kProcessorReset = 0xa0702c00;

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

constexpr uint32_t kApplyKeys = 1U << 15;
constexpr uint32_t kKeyDown = 1U << 14;
constexpr uint32_t kLoops = 1U << 9;

void poke(uintptr_t address, uint32_t value) {
    wait_for_sound_bus();
    at_address(address) = value;
}

uintptr_t address_of(uint32_t channel, Voicing name) {
    return kChannels + uintptr_t{0x80} * channel + static_cast<uint32_t>(name);
}

void poke(uint32_t channel, Voicing name, uint32_t value) {
    poke(address_of(channel, name), value);
}

/// Its format and address stay, since it goes on reading its samples while it dies away.
void release(uint32_t channel) {
    wait_for_sound_bus();
    const uint32_t control = at_address(address_of(channel, Voicing::Control)) & 0xffff;
    poke(channel, Voicing::Control, (control & ~kKeyDown) | kApplyKeys);
}

/// `next()` gives each.
template <class Next>
void write_words(uint32_t address, uint32_t count, Next next) {
    volatile uint32_t* out = &at_address(kSoundMemory + address);
    for (uint32_t i = 0; i < count; ++i) {
        if (i % 8 == 0) wait_for_sound_bus();
        *out++ = next();
    }
}

uint32_t ring_of(uint32_t channel) {
    return kResidentSoundBytes + channel * 2 * kRingFrames;
}

uint32_t position_of(uint32_t channel) {
    poke(kWatchedChannel, channel << 8);
    wait_for_sound_bus();
    // Until its next sample, 23 microseconds away at most, the chip answers for the last channel.
    Clock::pause(30);
    return at_address(kWatchedPosition) & 0xffff;
}

/// An octave and ten bits of fraction, which is how a float holds it too.
uint32_t pitch_word(float frames_a_second) {
    const float ratio = std::clamp(frames_a_second / 44100, 1.0F / 256, 64.0F);
    const uint32_t bits = std::bit_cast<uint32_t>(ratio) + (1U << 12);
    return (((bits >> 23) - 127) & 15) << 11 | (bits >> 13 & 1023);
}

/// How many steps take a gain of 1 down to that.
uint32_t steps_down(float gain, float steps_a_halving, float most) {
    return static_cast<uint32_t>(static_cast<int>(
        std::clamp(0.5F - steps_a_halving * std::log2(std::max(gain, 1e-6F)), 0.0F, most)));
}

}  // namespace

void SoundChip::silence() {
    constexpr uint32_t kChipChannels = 64;
    constexpr uint32_t kAtOnce = 0x1f;
    poke(kProcessorReset, at_address(kProcessorReset) | 1);
    for (uint32_t channel = 0; channel < kChipChannels; ++channel) {
        for (const Voicing name : {Voicing::Wobble, Voicing::EffectSend, Voicing::Pan})
            poke(channel, name, 0);
        for (const Voicing name : {Voicing::Attack, Voicing::Release}) poke(channel, name, kAtOnce);
        release(channel);
    }
}

SoundChip::SoundChip(const Level& level, Arena& arena)
    : level_(level), addresses_(arena.take<uint32_t>(level.sounds.size())) {
    silence();
    poke(kMasterVolume, 15);

    uint32_t next = 0;
    for (size_t i = 0; i < addresses_.size(); ++i) {
        const SoundEntry& entry = level.sounds[i];
        if (entry.codec == SoundCodec::Stream) continue;
        const auto* words =
            reinterpret_cast<const uint32_t*>(level.sound_files.data() + entry.file.first);
        write_words(addresses_[i] = next, entry.file.count / 4, [&] { return *words++; });
        next += entry.file.count;
    }
}

void SoundChip::adjust(uint32_t index, const Heard& voice) {
    constexpr uint32_t kNoFilter = 0x24;
    constexpr uint32_t kHalfPower = 14U << 8;  // in each speaker, for a sound in the middle
    constexpr uint32_t kToTheLeft = 0x10;
    Heard& set = channels_[index].set;
    if (voice.pitch != set.pitch)
        poke(index, Voicing::Pitch,
             pitch_word(static_cast<float>(level_.sounds[voice.sound].sound.rate) * voice.pitch));
    if (voice.gain != set.gain)
        poke(index, Voicing::Volume, steps_down(voice.gain, 16, 255) << 8 | kNoFilter);
    if (voice.pan != set.pan) {
        const float aside = std::abs(voice.pan);
        poke(index, Voicing::Pan,
             kHalfPower | (voice.pan < 0 ? kToTheLeft : 0) |
                 steps_down((1 - aside) / (1 + aside), 1, 15));
    }
    set = voice;
}

void SoundChip::feed(uint32_t index, uint32_t played) {
    constexpr float kSecondsAhead = 0.15F;
    constexpr float kMostAhead = kRingFrames - 256;
    Channel& channel = channels_[index];
    const float pace =
        static_cast<float>(level_.sounds[channel.set.sound].sound.rate) * channel.set.pitch;
    const auto wanted = static_cast<uint32_t>(
        static_cast<int>(std::clamp(pace * kSecondsAhead, 256.0F, kMostAhead)));
    uint32_t ahead = (channel.written - played) % kRingFrames;
    if (ahead > channel.lead) {
        // After a very long frame the chip has overtaken us.
        channel.written = played & ~1U;
        ahead = 0;
    }
    while (ahead + 1 < wanted) {
        const uint32_t pairs = std::min(wanted - ahead, kRingFrames - channel.written) / 2;
        write_words(ring_of(index) + 2 * channel.written, pairs, [&] {
            const uint32_t first = static_cast<uint16_t>(channel.reader.next());
            return first | uint32_t{static_cast<uint16_t>(channel.reader.next())} << 16;
        });
        channel.written = (channel.written + 2 * pairs) % kRingFrames;
        ahead += 2 * pairs;
    }
    channel.lead = ahead;
}

void SoundChip::start(uint32_t index, const Heard& voice) {
    constexpr float kUnset = -2;
    const auto& [sound, file, codec, spare] = level_.sounds[voice.sound];
    const bool is_late = voice.is_late();
    Channel& channel = channels_[index];
    // The chip starts a sound only at its start. That will do for a loop.
    channel = {voice.id,
               {voice.id, voice.sound, 0, kUnset, kUnset, kUnset},
               codec == SoundCodec::Stream || (is_late && sound.loop.count == 0),
               0,
               0,
               {}};
    adjust(index, voice);

    Range loop = sound.loop;
    if (channel.streams) {
        channel.reader = {
            level_, voice.sound,
            is_late ? static_cast<uint32_t>(voice.position * static_cast<float>(sound.rate)) : 0};
        feed(index, 0);
        loop = {0, kRingFrames};
    }
    const uint32_t address = channel.streams ? ring_of(index) : addresses_[voice.sound];
    const uint32_t format =
        channel.streams ? 0
                        : static_cast<uint32_t>(codec) - static_cast<uint32_t>(SoundCodec::Pcm16);
    poke(index, Voicing::Address, address & 0xffff);
    poke(index, Voicing::LoopStart, loop.first);
    poke(index, Voicing::LoopEnd, loop.count > 0 ? loop.end() : sound.frames);
    poke(index, Voicing::Control,
         kApplyKeys | kKeyDown | (loop.count > 0 ? kLoops : 0) | format << 7 | address >> 16);
}

void SoundChip::update(std::span<const Heard> voices) {
    const auto index_of = [&](VoiceId voice) {
        return static_cast<uint32_t>(std::ranges::find(channels_, voice, &Channel::voice) -
                                     channels_.begin());
    };
    // Those that stop now are used again only in the next call, when the chip has let go of them.
    for (const Heard& voice : voices) {
        if (const uint32_t index = index_of(voice.id); index < channels_.size()) {
            if (!voice.is(voice.id, channels_[index].set.sound)) continue;
            adjust(index, voice);
            if (channels_[index].streams) feed(index, position_of(index));
        } else if (const uint32_t idle = index_of(kNone); idle < channels_.size()) {
            start(idle, voice);
        }
    }
    for (uint32_t i = 0; i < channels_.size(); ++i) {
        VoiceId& voice = channels_[i].voice;
        const auto is_on_it = [&](const Heard& heard) {
            return heard.is(voice, channels_[i].set.sound);
        };
        if (voice == kNone || std::ranges::any_of(voices, is_on_it)) continue;
        release(i);
        voice = kNone;
    }
}

}  // namespace leafcast::dreamcast
