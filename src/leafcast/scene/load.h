#pragma once

#include "leafcast/scene/bsp_scene.h"

namespace leafcast {

/// Reads the input of `files`, a map, model, sprite or open world, and builds its scene.
Result<Scene> load_scene(GameFiles& files, const SceneOptions& options, Warnings& warnings);

}  // namespace leafcast
