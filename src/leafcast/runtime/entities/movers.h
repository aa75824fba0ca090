// What other behaviours ask of doors and trains.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

// As Traveller::Luggage holds them, and back. A train's brush must be in its new place first.
DoorState door_to_go(const EntityStates& game, RowOf<Door> door);
void resume_door(EntityStates& game, RowOf<Door> door, DoorState brought);
TrainState train_to_go(const EntityStates& game, RowOf<Train> train);
void resume_train(EntityStates& game, RowOf<Train> train, TrainState brought);

/// Where the path goes from a waypoint, whether or not that is closed; or kNone.
uint32_t next_waypoint(const EntityStates& game, uint32_t from);

/// Takes the controls of a train that the player is on, or lets them go.
void take_controls(EntityStates& game, RowOf<Train> train);
/// A press forward or back moves the throttle by a quarter. Returns what is left of the controls
/// for walking.
Controls drive(EntityStates& game, const Controls& controls);

}  // namespace leafcast
