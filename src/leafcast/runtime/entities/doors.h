#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// Runs the level's doors, buttons and platforms. Indices are those of GameEntities::doors.
class Doors {
public:
    Doors(EntityStates& game, Arena& arena);

    void step();
    /// A door is on while it is away, and a platform while it is down.
    void receive(uint32_t index, Signal signal);

private:
    enum class Phase : uint8_t { Home, Leaving, Away, Returning };

    struct State {
        Phase phase;
        bool mirrored;     ///< swings the other way this time
        bool felt_player;  ///< in its field, in the last step
        float elapsed;     ///< of the journey from home, in seconds
    };

    [[nodiscard]] const Door& door(uint32_t index) const {
        return game_.game_entities.doors[index];
    }
    static Phase end_of(Phase going) { return going == Phase::Leaving ? Phase::Away : Phase::Home; }
    template <class Act>
    void with_team(uint32_t index, Act act);
    void set_off(uint32_t index, Phase phase);
    void send(uint32_t index, Phase phase);
    void send_away(uint32_t index);
    void travel(uint32_t index);
    void arrive(uint32_t index);
    void feel_player(uint32_t index);

    EntityStates& game_;
    std::span<State> states_;
};

}  // namespace leafcast
