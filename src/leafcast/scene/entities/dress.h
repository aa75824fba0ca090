// What the games' code does to an entity's body, skin, turn and animation as it spawns.
#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

void dress_cycler(const Entity& entity, const SceneModel& model, Actor& actor);
void dress_cycler_sprite(const Entity& entity, const SceneModel& model, Actor& actor);
void dress_env_sprite(const Entity& entity, const SceneModel& model, Actor& actor);
void dress_turret(const Entity& entity, const SceneModel& model, Actor& actor);
void dress_scientist(const Entity& entity, const SceneModel& model, Actor& actor);
void dress_barney(const Entity& entity, const SceneModel& model, Actor& actor);
void dress_grunt(const Entity& entity, const SceneModel& model, Actor& actor);
void dress_dead_grunt(const Entity& entity, const SceneModel& model, Actor& actor);
void dress_laser_end(const Entity& entity, const SceneModel& model, Actor& actor);
void dress_flame(const Entity& entity, const SceneModel& model, Actor& actor);

}  // namespace leafcast
