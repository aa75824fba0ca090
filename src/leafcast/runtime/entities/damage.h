// Health: the player's, and that of whatever can be shot.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// What armour makes of it.
enum class Wound : uint8_t { Blow, Inward };

/// `by` is an entity, or kNone. One who flies takes none.
void hurt_player(const EntityStates& game, float amount, uint32_t by, Wound wound = Wound::Blow);
/// Up to `most`. Returns whether the player had a use for it.
bool heal_player(const EntityStates& game, float amount, float most = Vitals::kFull);
/// By a brush that they are in the way of.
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
/// To the player and to all else that is in sight, by Half-Life's rule for a blast.
void damage_round(EntityStates& game, vec3 middle, float amount, uint32_t by);

}  // namespace leafcast
