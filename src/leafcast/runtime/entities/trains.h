#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// Runs the brushes that follow waypoints. Indices are those of GameEntities::trains.
class Trains {
public:
    Trains(EntityStates& game, Arena& arena);

    void step();
    void receive(uint32_t index, Signal signal);

private:
    struct State {
        uint32_t last;  ///< the waypoint that it passed
        uint32_t goal;  ///< kNone while it stands at `last`
        float speed;
        bool rolling;
    };

    [[nodiscard]] const Train& train(uint32_t index) const {
        return game_.game_entities.trains[index];
    }
    [[nodiscard]] const Waypoint& waypoint(uint32_t index) const {
        return game_.game_entities.waypoints[index];
    }
    [[nodiscard]] uint32_t way_on_from(uint32_t from) const;
    [[nodiscard]] vec3 place_at(const Train& record, uint32_t at) const;
    [[nodiscard]] vec3 steered(const Train& record, const OriginAngles& now, uint32_t goal) const;
    void set_rolling(uint32_t index, bool rolling);
    void travel(uint32_t index);
    void reach_goal(uint32_t index);

    EntityStates& game_;
    std::span<State> states_;
};

}  // namespace leafcast
