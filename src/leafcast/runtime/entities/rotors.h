#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// Runs the brushes that spin or swing, each while its entity is on.
class Rotors {
public:
    Rotors(EntityStates& game, Arena& arena);

    void step();

private:
    struct State {
        float angle;   ///< from its start, in degrees
        float pace;    ///< as a part of its full speed
        float vigour;  ///< the most that a pendulum's pace may still reach
    };

    void spin(const Rotor& rotor, State& state);
    void swing(const Rotor& rotor, State& state);
    bool turn(const Rotor& rotor, State& state, float pace);

    EntityStates& game_;
    std::span<State> states_;
};

}  // namespace leafcast
