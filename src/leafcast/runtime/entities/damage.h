// Health: the player's, and that of whatever can be shot.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// Armour absorbs part of a Blow, and nothing of an Inward wound such as drowning.
enum class Wound : uint8_t { Blow, Inward };

/// `by` is an entity, or kNone. A flying player takes no damage.
void hurt_player(const EntityStates& game, float amount, uint32_t by, Wound wound = Wound::Blow);
/// Raises the player's health, up to `most`. Returns whether it was below that.
bool heal_player(const EntityStates& game, float amount, float most = Vitals::kFull);
/// Hurts a player who blocks an entity's moving brush.
void crush_player(const EntityStates& game, uint32_t index);
/// Falls, liquids and breath, after the player's move.
void step_vitals(const EntityStates& game, const Contacts& contacts);

/// Returns false, and does nothing, for one that cannot be damaged now.
bool damage_entity(EntityStates& game, uint32_t index, float amount);
/// Breaks a Breakable or a Pushable.
void shatter(EntityStates& game, uint32_t index);
/// Whether an entity is in the level and is not a dead monster.
[[nodiscard]] bool is_living(const EntityStates& game, uint32_t index);

/// The first entity on the way, if it can be damaged; or else kNone.
uint32_t entity_in_line(const EntityStates& game, vec3 from, vec3 to);
/// Applies a blast to the player and to every entity in its line of sight, by Half-Life's rule.
void damage_round(EntityStates& game, vec3 middle, float amount, uint32_t by);

}  // namespace leafcast
