#include "leafcast/runtime/entities/voices.h"

namespace leafcast {
namespace {

float seconds_of(const Sound& sound, uint32_t frames) {
    return static_cast<float>(frames) / static_cast<float>(sound.rate);
}

}  // namespace

Voices::Voices(const Level& level, std::span<PlayingVoice> playing, VoiceCounters& counters,
               std::span<Heard> heard)
    : sounds_(level.sounds),
      playing_(playing, counters.playing),
      heard_(heard, 0),
      next_id_(counters.next_id) {}

size_t Voices::most_in(const Level& level) {
    size_t count = kSpare;
    for (const GameEntity& entity : level.game_entities.all) {
        const EntitySounds& sounds = entity.sounds;
        count += sounds.running != kNone ? 1 : 0;
        count += std::min({sounds.start, sounds.stop, sounds.locked}) != kNone ? 1U : 0U;
    }
    return count;
}

template <class Test>
void Voices::remove_if(Test test) {
    const std::span<PlayingVoice> all = playing_.used();
    playing_.resize(
        static_cast<size_t>(std::remove_if(all.begin(), all.end(), test) - all.begin()));
}

VoiceId Voices::play(const Voice& voice) {
    if (voice.sound >= sounds_.size() || sounds_[voice.sound].sound.frames == 0) return kNone;
    if (!playing_.has_room()) {
        const std::span<PlayingVoice> all = playing_.used();
        const auto oldest = std::ranges::find_if(
            all, [&](const PlayingVoice& playing) { return sound_of(playing).loop.count == 0; });
        if (oldest == all.end()) return kNone;
        stop(oldest->id);
    }
    playing_.add({next_id_, voice, 0});
    return next_id_++;
}

Voice* Voices::find(VoiceId id) const {
    const std::span<PlayingVoice> all = playing_.used();
    const auto found = std::ranges::lower_bound(all, id, {}, &PlayingVoice::id);
    return found != all.end() && found->id == id ? &found->voice : nullptr;
}

void Voices::stop(VoiceId id) {
    if (id != kNone) remove_if([id](const PlayingVoice& playing) { return playing.id == id; });
}

void Voices::advance(float seconds) {
    // A mixer starts a voice a little after we do, and must not have its end cut off.
    constexpr float kGrace = 0.2F;
    for (PlayingVoice& playing : playing_.used()) {
        const Sound& sound = sound_of(playing);
        playing.position += seconds * playing.voice.pitch;
        if (sound.loop.count == 0 || playing.position < seconds_of(sound, sound.loop.end()))
            continue;
        const float start = seconds_of(sound, sound.loop.first);
        playing.position =
            start + glm::mod(playing.position - start, seconds_of(sound, sound.loop.count));
    }
    remove_if([&](const PlayingVoice& playing) {
        const Sound& sound = sound_of(playing);
        return playing.position > seconds_of(sound, sound.frames) + kGrace * playing.voice.pitch;
    });
}

std::span<const Heard> Voices::heard_from(const Transform& head) {
    // Nearer than this, a sound moves to the middle instead of leaping from ear to ear.
    constexpr float kHeadSize = 16;
    heard_.clear();
    for (const PlayingVoice& playing : playing_.used()) {
        const Voice& voice = playing.voice;
        const vec3 way = voice.origin - head.origin;
        const float range = length(way);
        const float gain =
            std::clamp(voice.volume, 0.0F, 1.0F) * (1 - range * voice.attenuation / kFadeDistance);
        if (gain <= 0) continue;
        const float pan =
            voice.attenuation > 0 ? -dot(way, head.left) / std::max(range, kHeadSize) : 0;
        const Heard heard{playing.id, voice.sound, playing.position, voice.pitch, gain, pan};
        if (heard_.has_room()) {
            heard_.add(heard);
        } else if (Heard& faintest = *std::ranges::min_element(heard_.used(), {}, &Heard::gain);
                   faintest.gain < gain) {
            faintest = heard;
        }
    }
    return heard_.used();
}

}  // namespace leafcast
