#pragma once

#include "leafcast/scene/bsp_scene.h"
#include "leafcast/scene/models/model_library.h"

namespace leafcast {

/// Gives each point entity its model or sprite: the one that it names, else its class's in the
/// game's own table, else in the game's .fgd files. The brushes must be in their places.
void build_actors(Scene& scene, GameFiles& files, ModelLibrary& models, const SceneOptions& options,
                  Warnings& warnings);

}  // namespace leafcast
