// The sounds that are playing, and how each is heard from one place. The platform only mixes them.
#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// The distance, in units, at which a sound with an attenuation of 1 falls silent.
inline constexpr float kFadeDistance = 1000;

/// A sound that is playing. Every field but `sound` may be changed meanwhile.
struct Voice {
    uint32_t sound = kNone;
    vec3 origin{0};
    float volume = 1;
    float pitch = 1;        ///< a multiple of the recorded speed
    float attenuation = 0;  ///< it fades evenly, to nothing at kFadeDistance / attenuation
};

/// Identifies one playback of a sound.
using VoiceId = uint32_t;

/// A voice, as it reaches the ears.
struct Heard {
    VoiceId id;
    uint32_t sound;
    float position;  ///< in seconds of the recording; a mixer that already plays it need not seek
    float pitch;
    float gain;  ///< from 0 to 1
    float pan;   ///< from -1 on the left to 1 on the right

    /// Whether this is that playback. The sound is compared too, since after a save is restored an
    /// id may be reused for another sound.
    [[nodiscard]] bool is(VoiceId voice, uint32_t its_sound) const {
        return id == voice && sound == its_sound;
    }

    /// Whether a mixer should start it at `position`. A voice that began within the last frame or
    /// two is played from its start instead, to keep its attack.
    [[nodiscard]] bool is_late() const { return position > 0.1F; }
};

struct PlayingVoice {
    VoiceId id = 0;
    Voice voice;
    float position = 0;  ///< as in Heard
};

struct VoiceCounters {
    uint32_t playing = 0;
    VoiceId next_id = 0;
};

/// The voices that are playing. It has room for every sound that the level's entities can make at
/// once, and kSpare more. When it is full, the oldest voice that does not loop is stopped.
class Voices {
public:
    static constexpr uint32_t kSpare = 16;
    static constexpr uint32_t kMostHeard = kMostVoicesHeard;

    /// `playing` must have most_in() entries, and `heard` kMostHeard. `heard` is scratch memory,
    /// and the rest is saved state.
    Voices(const Level& level, std::span<PlayingVoice> playing, VoiceCounters& counters,
           std::span<Heard> heard);

    static size_t most_in(const Level& level);

    /// Starts a voice. Returns kNone if there is no such sound, or no room.
    VoiceId play(const Voice& voice);
    /// The voice with that id, or null once it has ended.
    [[nodiscard]] Voice* find(VoiceId id) const;
    void stop(VoiceId id);

    void advance(float seconds);

    /// The loudest voices at a listener's head, up to kMostHeard. The span is valid until the next
    /// call.
    std::span<const Heard> heard_from(const Transform& head);

private:
    [[nodiscard]] const Sound& sound_of(const PlayingVoice& playing) const {
        return sounds_[playing.voice.sound].sound;
    }
    template <class Test>
    void remove_if(Test test);

    std::span<const SoundEntry> sounds_;
    PoolView<PlayingVoice> playing_;  ///< the oldest first, and so by id
    Pool<Heard> heard_;
    VoiceId& next_id_;
};

}  // namespace leafcast
