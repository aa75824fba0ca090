// What scripts, triggers and damage ask of monsters.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// Plays a sequence from its first frame. With kNone, or with no model, nothing changes.
void animate_monster(const EntityStates& game, const Monster& monster, uint32_t sequence,
                     bool once);
void place_monster(const EntityStates& game, const Monster& monster, const OriginAngles& place);
/// The floor within a stair's height above a point, or `reach` below it.
std::optional<vec3> floor_near(const EntityStates& game, vec3 point, float reach);

/// After its health has fallen: it fires if it should, and may die.
void wound_monster(EntityStates& game, uint32_t row);

/// The first casting whose monster is alive, near enough and, if `must_be_free`, in no Script; or
/// kNone.
uint32_t cast_from(const EntityStates& game, Range castings, vec3 origin, float radius,
                   bool must_be_free);

/// Has the Sensors feel a monster or a pushable that has moved.
void sense(EntityStates& game, uint32_t index);
/// Has one entity's Sensor feel the monsters that stand in it.
void sense_standing_monsters(EntityStates& game, uint32_t owner);

}  // namespace leafcast
