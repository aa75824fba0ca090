// Monsters, which have no mind here, and what directs them.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

struct Gait {
    uint32_t sequence = kNone;
    float speed = 0;
};

/// Stands where it is, unless a Script has it. Its sequences are kNone where its model has none.
struct Monster {
    static constexpr EntityKind kKind = EntityKind::Monster;

    /// When it fires.
    enum class Alarm : uint8_t { Never, Sight, Pain, HalfHealth, Death };

    uint32_t owner = 0;
    Box body{};  ///< round its origin
    uint32_t idle = kNone, death = kNone;
    Gait walk{}, run{};
    Alarm alarm = Alarm::Never;
    Padding<3> padding{};
};

/// A monster that a Script or a Speech may pick.
struct Casting {
    uint32_t monster = 0;  ///< in GameEntityTables::monsters
    uint32_t idle = kNone, play = kNone;
    float seconds = 0;  ///< that `play` takes
    Range cues{};
    bool by_name =
        false;  ///< the others are of the class that was named, and must be within the radius
    Padding<3> padding{};
};

/// An event of a sequence. They are in the order of their times.
struct Cue {
    enum class Kind : uint8_t { Fire, Sound, Die };

    float at = 0;
    uint32_t value = kNone;  ///< a name, or a sound
    Kind kind = Kind::Fire;
    Padding<3> padding{};
};

/// Brings a monster to its mark, has it play a sequence, and fires.
struct Script {
    static constexpr EntityKind kKind = EntityKind::Script;

    enum class Approach : uint8_t { Stay, Walk, Run, Jump };

    uint32_t owner = 0;
    Range castings{};
    float radius = 0;
    Approach approach = Approach::Stay;
    bool has_idle = false;  ///< so it takes its monster as the level starts
    bool repeats = false;
    bool stays_put = false;  ///< if not, the monster ends where the sequence has taken it
};

/// Plays one of its lines, from a monster or from its own place, and fires.
struct Speech {
    static constexpr EntityKind kKind = EntityKind::Speech;

    uint32_t owner = 0;
    Range castings{};
    Range lines{};  ///< in GameEntityTables::lines
    float radius = 0;
    float duration = 0, refire = 0;
    bool is_announcer = false;  ///< needs no monster, and speaks now and then while it is on
    bool repeats = true;
    Padding<2> padding{};
};

/// Makes one of its children each `wait` while it is on, and fires.
struct Maker {
    static constexpr EntityKind kKind = EntityKind::Maker;

    uint32_t owner = 0;
    uint32_t count = kNone;  ///< in all
    uint32_t most_alive = kNone;
    bool is_cyclic = false;  ///< makes one at each signal instead
    Padding<3> padding{};
};

}  // namespace leafcast
