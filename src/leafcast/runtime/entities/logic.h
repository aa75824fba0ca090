// How signals, touches and the player's hand reach the behaviours.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// Puts every entity as the level starts, apart from its brush and its actor.
void start_entities(EntityStates& game);
/// Half-Life runs for a fifth of a second before its clock starts, so what moves is that far ahead.
void lead_entities(EntityStates& game);
/// Moves the brushes and sounds on by a step.
void step_entities(EntityStates& game);

void signal_entity(EntityStates& game, Message message);
/// Returns how many entities have that name.
size_t signal_named(EntityStates& game, uint32_t name, Signal signal, uint32_t sender);
/// Hands on the signals that are due, and those that they set off. Returns whether any were.
bool deliver_signals(EntityStates& game);

/// Applies the player's touches of `contacts` and of zones. Returns whether a teleport took the
/// player.
bool feel_player(EntityStates& game, const Contacts& contacts);
/// Gives the controls to what the player drives, if anything. Returns what is left of them for
/// walking.
Controls drive(EntityStates& game, const Controls& controls);
/// Handles the use key, in each step. A press works the entity within reach that is most nearly in
/// front of the eye.
void use_entities(EntityStates& game, const Controls& controls);

}  // namespace leafcast
