#pragma once

#include "leafcast/scene/entities/assets.h"

namespace leafcast {

/// Makes a game entity of each entity that acts, or that can be removed. The scene must have its
/// brushes, actors and decals. docs/entities.md lists the classes.
void build_game_entities(Scene& scene, EntityAssets& assets);

}  // namespace leafcast
