// Where brush entities stand as the level starts, and where they go.
#pragma once

#include "leafcast/level/game_entities.h"
#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/entities/entity_index.h"

namespace leafcast {

/// The two places that a brush moves between. For a brush with no such motion, both are the same.
struct Travel {
    OriginAngles home, away;
    bool starts_away = false;

    [[nodiscard]] OriginAngles start() const { return starts_away ? away : home; }
};

/// `box` is the model's game_bounds().
Travel travel_of(const Entity& entity, Game game, const Box& box, const EntityIndex& index);

/// The way that an entity's `angles` point.
vec3 heading_of(const Entity& entity);

/// Which of its angles a turning brush changes: 1 for that angle and 0 for the others. It is the
/// yaw, unless the entity has one of these two spawnflags.
vec3 hinge_of(const Entity& entity, int about_x_flag, int about_y_flag);
/// The same, by the spawnflags of doors, buttons, platforms and pendulums.
vec3 hinge_of(const Entity& entity);

}  // namespace leafcast
