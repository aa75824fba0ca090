// Monsters, which have no AI here, and the scripts that direct them.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

/// A way of moving: the sequence to play, and the speed in units a second.
struct Gait {
    uint32_t sequence = kNone;
    float speed = 0;
};

/// Stands where it is, unless a Script directs it. A sequence that its model lacks is kNone.
struct Monster {
    static constexpr EntityKind kKind = EntityKind::Monster;

    /// What makes it fire.
    enum class Alarm : uint8_t { Never, Sight, Pain, HalfHealth, Death };

    uint32_t owner = 0;
    Box body{};                            ///< its bounding box, relative to its origin
    uint32_t idle = kNone, death = kNone;  ///< sequences of its model
    Gait walk{}, run{};
    Alarm alarm = Alarm::Never;
    Padding<3> padding{};
};

/// A monster that a Script or a Speech may pick.
struct Casting {
    uint32_t monster = 0;                 ///< in GameEntityTables::monsters
    uint32_t idle = kNone, play = kNone;  ///< the script's sequences, in this monster's model
    float seconds = 0;                    ///< how long `play` takes
    Range cues{};                         ///< the events of `play`, in GameEntityTables::cues
    bool by_name =
        false;  ///< the others are of the class that was named, and must be within the radius
    Padding<3> padding{};
};

/// An event of an animation sequence. A Casting's cues are sorted by time.
struct Cue {
    enum class Kind : uint8_t { Fire, Sound, Die };

    float at = 0;            ///< in seconds from the sequence's start
    uint32_t value = kNone;  ///< the name to fire, or the sound to play
    Kind kind = Kind::Fire;
    Padding<3> padding{};
};

/// A `scripted_sequence`: brings a monster to its mark, has it play a sequence, and fires.
struct Script {
    static constexpr EntityKind kKind = EntityKind::Script;

    enum class Approach : uint8_t { Stay, Walk, Run, Jump };

    uint32_t owner = 0;
    Range castings{};  ///< in GameEntityTables::castings
    float radius = 0;
    Approach approach = Approach::Stay;
    bool has_idle = false;  ///< has an idle sequence, so it takes its monster as the level starts
    bool repeats = false;
    bool stays_put = false;  ///< if not set, the monster ends where the sequence has taken it
};

/// Plays one of its lines, from a monster or from its own place, and fires.
struct Speech {
    static constexpr EntityKind kKind = EntityKind::Speech;

    uint32_t owner = 0;
    Range castings{};  ///< in GameEntityTables::castings
    Range lines{};     ///< in GameEntityTables::lines
    float radius = 0;
    float duration = 0, refire = 0;  ///< after it speaks, it waits for the sum of these
    bool is_announcer = false;       ///< needs no monster, and speaks now and then while it is on
    bool repeats = true;
    Padding<2> padding{};
};

/// A `monstermaker`: while it is on, it makes one of its children every `wait` seconds, and fires.
struct Maker {
    static constexpr EntityKind kKind = EntityKind::Maker;

    uint32_t owner = 0;
    uint32_t count = kNone;  ///< how many it makes in all
    uint32_t most_alive = kNone;
    bool is_cyclic = false;  ///< makes one at each signal instead
    Padding<3> padding{};
};

}  // namespace leafcast
