#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// Runs the sounds that stand in the level. Indices are those of GameEntities::ambients.
class Ambients {
public:
    Ambients(EntityStates& game, Arena& arena);

    void step();
    void receive(uint32_t index, Signal signal);

private:
    struct State {
        float pitch, volume;  ///< before the wave
        float cycles;         ///< of the wave
        uint32_t gear;
        bool fading;
    };

    void start(uint32_t index);
    void modulate(const Ambient& ambient, State& state, Voice& voice);

    EntityStates& game_;
    std::span<State> states_;
};

}  // namespace leafcast
