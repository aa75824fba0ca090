#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// Something that happened in a step, for a host to show or to act on.
struct GameEvent {
    enum class Kind : uint8_t {
        Fired,       ///< the entity acted, and sent its outputs for OutputEvent::Fired
        Leaving,     ///< it sent its outputs for OutputEvent::Leaving
        Home,        ///< it sent its outputs for OutputEvent::Home
        Removed,     ///< it was broken, used up or killed
        Locked,      ///< the player tried it, but it is locked
        Teleported,  ///< it teleported the player
        Rescued,     ///< the player was walled in or fell out, and is back at the start
        Touched,     ///< the player touched an entity of a class that leafcast does not know
        Signalled,   ///< a signal reached such an entity, or a monster
        Printed,     ///< it put `text` on the screen
        Music,       ///< it asks for `track` of the game's disc
        PickedUp,    ///< the player took this item
        Hurt,        ///< the entity hurt the player; kNone for a fall or a liquid
        Died,        ///< a monster died; kNone for the player
        Exit,        ///< it asks for another level, which a Campaign loads
        Autosave,    ///< it asks for a save, which a Campaign makes
        /// A Campaign goes back to the last save. With none, the player is back at the start.
        Restart,
        Ended,    ///< the game is over
        TooMany,  ///< later events did not fit, though they did happen
    };

    Kind kind;
    int8_t track = 0;       ///< -1 stops the music
    uint32_t entity;        ///< the entity's number in the map, or kNone
    uint32_t step;          ///< the number of steps since the level started
    uint32_t text = kNone;  ///< an index in GameEntityTables::texts

    friend bool operator==(const GameEvent&, const GameEvent&) = default;
};

/// The name of each GameEvent::Kind, as hosts spell it.
inline constexpr std::array kEventNames{
    "fired",   "leaving",   "home",    "removed", "locked",    "teleported", "rescued",
    "touched", "signalled", "printed", "music",   "picked_up", "hurt",       "died",
    "exit",    "autosave",  "restart", "ended",   "too_many"};
static_assert(kEventNames.size() == static_cast<size_t>(GameEvent::Kind::TooMany) + 1);

inline std::string_view name_of(GameEvent::Kind kind) {
    return kEventNames[static_cast<size_t>(kind)];
}

/// Events, in the order in which they happened.
using GameEvents = std::span<const GameEvent>;

/// Gathers events until they are taken. When it fills, its last event is TooMany and later ones are
/// dropped.
class EventLog {
public:
    EventLog(const Level& level, Arena& arena)
        : events_(arena, kSpare + level.game_entities.all.size()),
          taken_(arena, kSpare + level.game_entities.all.size()) {}

    void add(GameEvent event) {
        if (events_.is_full()) return;
        if (!events_.has_room(2))
            event = {.kind = GameEvent::Kind::TooMany, .entity = kNone, .step = event.step};
        events_.add(event);
    }

    /// Returns the events so far and empties the log. The span is valid until the next call,
    /// whatever is added meanwhile.
    GameEvents take() {
        std::swap(events_, taken_);
        clear();
        return taken_.used();
    }

    void clear() { events_.clear(); }

private:
    static constexpr size_t kSpare = 128;

    Pool<GameEvent> events_, taken_;
};

}  // namespace leafcast
