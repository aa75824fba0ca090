// The entities that pass signals on, within a level and between levels.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

/// Does nothing, but can be removed.
struct Static {
    static constexpr EntityKind kKind = EntityKind::Static;
};

/// Fires each time that it has been signalled or touched `count` times.
struct Relay {
    static constexpr EntityKind kKind = EntityKind::Relay;
    uint32_t count = 0;
};

/// Counts up, or down for an Off signal, and fires whenever it reaches its limit.
struct Counter {
    static constexpr EntityKind kKind = EntityKind::Counter;
    int32_t first = 0, limit = 0;
    bool resets = false;  ///< goes back to `first` when it fires
    Padding<3> padding{};
};

/// Sets the Counters that its `target` names to its value.
struct CounterSet {
    static constexpr EntityKind kKind = EntityKind::CounterSet;
    int32_t value = 0;
};

/// Fires when the player touches it, and ignores other entities' signals.
struct Trigger {
    static constexpr EntityKind kKind = EntityKind::Trigger;
};

/// Is open while each of its inputs has toggled it on, and fires as it opens.
struct MultiSource {
    static constexpr EntityKind kKind = EntityKind::MultiSource;
    Padding<4> padding{};
    Range inputs{};  ///< in GameEntityTables::inputs
};

/// An entity of a class that leafcast does not know. It tells the host when it is touched or
/// signalled.
struct Foreign {
    static constexpr EntityKind kKind = EntityKind::Foreign;
};

/// A point or a volume that a change of level refers to.
struct Waymark {
    static constexpr EntityKind kKind = EntityKind::Waymark;

    /// An `info_landmark`; a `trigger_transition`; or where Quake starts a player who comes back
    /// with a rune.
    enum class Role : uint8_t { Landmark, Transition, SecondStart };

    Role role = Role::Landmark;
};

/// Leads to another level. Its ranges are in GameEntityTables::letters.
struct Exit {
    static constexpr EntityKind kKind = EntityKind::Exit;

    uint32_t owner = 0;
    Range map{}, landmark{};
    Range greeting{};  ///< the name that is signalled in the next level, after `delay`
    float delay = 0;
};

/// Asks for the game to be saved.
struct Autosave {
    static constexpr EntityKind kKind = EntityKind::Autosave;
};

/// Tells the host that the game is over.
struct Ending {
    static constexpr EntityKind kKind = EntityKind::Ending;
};

/// The value of a named state that lasts from level to level.
enum class GlobalState : uint8_t { Off, On, Dead };

/// Sets a GlobalState, as `env_global` does.
struct GlobalSwitch {
    static constexpr EntityKind kKind = EntityKind::GlobalSwitch;
    GlobalState gives = GlobalState::Off;  ///< the value that a signal sets
    GlobalState first = GlobalState::Off;  ///< the initial value, if `sets_first`
    bool toggles = false;     ///< a signal toggles the state, instead of setting `gives`
    bool sets_first = false;  ///< sets `first` as the level starts, unless the state has a value
};

/// A wall that is there or not, depending on the runes that the player has brought.
struct RuneGate {
    static constexpr EntityKind kKind = EntityKind::RuneGate;
    uint8_t runes = 0;  ///< bits of Carried::kRunes
    /// If set, it is gone once the player has all of `runes`. If not, it appears with any of them.
    bool opens = false;
};

/// Changes the `target` of the first entity whose name is `subject`.
struct Retarget {
    static constexpr EntityKind kKind = EntityKind::Retarget;
    uint32_t subject = kNone, target = kNone;
};

/// When it is signalled, it fires if the player is in its brush. If not, it sends its outputs for
/// OutputEvent::Home.
struct Census {
    static constexpr EntityKind kKind = EntityKind::Census;
};

}  // namespace leafcast
