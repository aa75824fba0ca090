#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// Something that happened in a step, for a host to show or to act on.
struct GameEvent {
    enum class Kind : uint8_t {
        Fired,       ///< the entity acted. This and the next two are as in OutputEvent
        Leaving,     ///< it sent its outputs for OutputEvent::Leaving
        Home,        ///< it sent its outputs for OutputEvent::Home
        Removed,     ///< it was broken, used up or killed
        Locked,      ///< the player tried it in vain
        Teleported,  ///< it took the player
        Rescued,     ///< the player was walled in or fell out, and is back at the start
        Touched,     ///< the player touched an entity of a class that leafcast does not know
        Signalled,   ///< a signal reached such an entity, or a monster
        Printed,     ///< it put `text` on the screen
        Music,       ///< it asks for `track` of the game's disc
        PickedUp,    ///< the player took this item
        Hurt,        ///< the player was; by that entity, or with kNone by a fall or a liquid
        Died,        ///< a monster, or with kNone the player
        Exit,        ///< it asks for another level. A Campaign sees to this and the next two
        Autosave,    ///< it asks for a save, which a Campaign makes
        Restart,     ///< from the last save. With no Campaign, the player is back at the start
        Ended,       ///< the game is over
        TooMany,     ///< later events did not fit, though they did happen
    };

    Kind kind;
    int8_t track = 0;       ///< -1 stops the music
    uint32_t entity;        ///< its number in the map, or kNone
    uint32_t step;          ///< since the level started
    uint32_t text = kNone;  ///< in GameEntityTables::texts

    friend bool operator==(const GameEvent&, const GameEvent&) = default;
};

/// By GameEvent::Kind, as hosts spell them.
inline constexpr std::array kEventNames{
    "fired",   "leaving",   "home",    "removed", "locked",    "teleported", "rescued",
    "touched", "signalled", "printed", "music",   "picked_up", "hurt",       "died",
    "exit",    "autosave",  "restart", "ended",   "too_many"};
static_assert(kEventNames.size() == static_cast<size_t>(GameEvent::Kind::TooMany) + 1);

inline std::string_view name_of(GameEvent::Kind kind) {
    return kEventNames[static_cast<size_t>(kind)];
}

/// In the order in which they happened.
using GameEvents = std::span<const GameEvent>;

/// Gathers events until they are taken.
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

    /// Valid until the next call, whatever is added meanwhile.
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
