#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Adds a brush for each entity that names one of the map's models, visible or not.
void build_brushes(Scene& scene, Warnings& warnings);

/// The number in a `model` key such as "*12".
std::optional<uint32_t> model_number(const Entity& entity);

/// Quake's level holds every skill's entities. We show a single player's game at normal skill.
bool is_in_play(const Entity& entity, Game game);

}  // namespace leafcast
