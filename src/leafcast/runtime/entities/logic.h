#pragma once

#include "leafcast/runtime/entities/ambients.h"
#include "leafcast/runtime/entities/doors.h"
#include "leafcast/runtime/entities/rotors.h"
#include "leafcast/runtime/entities/trains.h"

namespace leafcast {

/// What each kind of entity does with a signal, a touch or the player's hand.
class Logic {
public:
    Logic(EntityStates& game, Arena& arena);

    /// Moves the brushes and sounds on by a step.
    void run_machines();
    /// For a player who has just run into `contacts`. Returns whether a teleport took the player.
    bool feel_player(const Contacts& contacts);
    /// The use key: it works the entity within reach that is most nearly in front of the eye.
    void use();
    /// Hands on the signals that are due, and those that they set off. Returns whether any were.
    bool deliver();

    void receive(uint32_t index, Signal signal, uint32_t sender = kNone);

private:
    void remove(uint32_t index);
    void count(uint32_t index);
    void switch_over(uint32_t index, bool on);
    void work(uint32_t index, bool is_its_way);
    bool enter(const Zone& zone);

    EntityStates& game_;
    Doors doors_;
    Trains trains_;
    Rotors rotors_;
    Ambients ambients_;
};

}  // namespace leafcast
