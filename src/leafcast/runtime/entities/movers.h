// What other behaviours ask of doors and trains.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// From 0 at home to 1.
float progress_of(const Door& door, const DoorState& state);

// As Traveller::Luggage holds them, and back. A train's brush must be in its new place first.
DoorState door_to_go(const EntityStates& game, RowOf<Door> door);
void resume_door(EntityStates& game, RowOf<Door> door, DoorState brought);
TrainState train_to_go(const EntityStates& game, RowOf<Train> train);
void resume_train(EntityStates& game, RowOf<Train> train, TrainState brought);

/// Where the path goes from a waypoint, whether or not that is closed; or kNone.
uint32_t next_waypoint(const EntityStates& game, uint32_t from);

/// Moves the throttle by a quarter, forward or back by the sign of `lever`.
void throttle(EntityStates& game, RowOf<Train> train, float lever);
/// In each step for which it has a driver, with that step's Controls::move.
void steer(EntityStates& game, RowOf<Vehicle> row, vec2 move);

}  // namespace leafcast
