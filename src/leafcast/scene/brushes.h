#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Adds a brush for each entity that names one of the map's models, visible or not.
void build_brushes(Scene& scene, Warnings& warnings);

/// Quake's level holds every skill's entities. We show a single player's game at normal skill.
bool is_in_play(const Entity& entity, Game game);

}  // namespace leafcast
