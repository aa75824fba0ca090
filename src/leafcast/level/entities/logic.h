// The entities that pass signals on, within a level and between levels.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

/// Can only be removed.
struct Static {
    static constexpr EntityKind kKind = EntityKind::Static;
};

/// Fires each time that it has been signalled or touched `count` times.
struct Relay {
    static constexpr EntityKind kKind = EntityKind::Relay;
    uint32_t count = 0;
};

/// Counts up, or down for an Off, and fires whenever it comes to its limit.
struct Counter {
    static constexpr EntityKind kKind = EntityKind::Counter;
    int32_t first = 0, limit = 0;
    bool resets = false;  ///< to `first`, as it fires
    Padding<3> padding{};
};

/// Gives its value to the Counters of its `target`.
struct CounterSet {
    static constexpr EntityKind kKind = EntityKind::CounterSet;
    int32_t value = 0;
};

/// Fires when the player touches it, and is deaf to other entities.
struct Trigger {
    static constexpr EntityKind kKind = EntityKind::Trigger;
};

/// Is open while each of its inputs has toggled it on, and fires as it opens.
struct MultiSource {
    static constexpr EntityKind kKind = EntityKind::MultiSource;
    Padding<4> padding{};
    Range inputs{};  ///< in GameEntityTables::inputs
};

/// Of a class that we give no meaning. It tells the host when it is touched or signalled.
struct Foreign {
    static constexpr EntityKind kKind = EntityKind::Foreign;
};

/// A place or a space that a change of level goes by.
struct Waymark {
    static constexpr EntityKind kKind = EntityKind::Waymark;

    /// The last is where Quake starts a player who comes back with a rune.
    enum class Role : uint8_t { Landmark, Transition, SecondStart };

    Role role = Role::Landmark;
};

/// Leads to another level. Its ranges are in GameEntityTables::letters.
struct Exit {
    static constexpr EntityKind kKind = EntityKind::Exit;

    uint32_t owner = 0;
    Range map{}, landmark{};
    Range greeting{};  ///< the name that is signalled there, after `delay`
    float delay = 0;
};

/// Asks for a save.
struct Autosave {
    static constexpr EntityKind kKind = EntityKind::Autosave;
};

/// Tells the host that the game is over.
struct Ending {
    static constexpr EntityKind kKind = EntityKind::Ending;
};

enum class GlobalState : uint8_t { Off, On, Dead };

/// Sets a state that outlasts the level.
struct GlobalSwitch {
    static constexpr EntityKind kKind = EntityKind::GlobalSwitch;
    GlobalState gives = GlobalState::Off;
    GlobalState first = GlobalState::Off;
    bool toggles = false;     ///< in place of `gives`
    bool sets_first = false;  ///< as the level starts, unless another level has
};

/// A wall that stands, or is gone, by the runes that the player has brought.
struct RuneGate {
    static constexpr EntityKind kKind = EntityKind::RuneGate;
    uint8_t runes = 0;
    bool opens = false;  ///< for all of them. The others appear for any
};

/// Gives the first entity of one name another `target`.
struct Retarget {
    static constexpr EntityKind kKind = EntityKind::Retarget;
    uint32_t subject = kNone, target = kNone;
};

/// When it is signalled, it fires if the player is in its brush, and sends Home if not.
struct Census {
    static constexpr EntityKind kKind = EntityKind::Census;
};

}  // namespace leafcast
