// What other behaviours ask of doors and trains.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// How far along its journey a door is, from 0 at home to 1.
float progress_of(const Door& door, const DoorState& state);

// These convert a state to the form that Traveller::Luggage holds, and back. A train's brush must
// be in its new place first.
DoorState door_to_go(const EntityStates& game, RowOf<Door> door);
void resume_door(EntityStates& game, RowOf<Door> door, DoorState brought);
TrainState train_to_go(const EntityStates& game, RowOf<Train> train);
void resume_train(EntityStates& game, RowOf<Train> train, TrainState brought);

/// Where the path goes from a waypoint, whether or not that is closed; or kNone.
uint32_t next_waypoint(const EntityStates& game, uint32_t from);

/// Moves the throttle by a quarter, forward or back by the sign of `lever`.
void throttle(EntityStates& game, RowOf<Train> train, float lever);
/// Drives a vehicle. Call it in each step that has a driver, with that step's Controls::move.
void steer(EntityStates& game, RowOf<Vehicle> row, vec2 move);

}  // namespace leafcast
