#pragma once

#include "leafcast/scene/bsp_scene.h"

namespace leafcast {

/// Reads the input of `files`, a map, model, sprite or open world, and builds its scene.
Result<Scene> load_scene(GameFiles& files, const SceneOptions& options, Warnings& warnings);

/// Finds the map that an exit of the input leads to, by its name with no extension. It looks beside
/// the input and then under `maps/`: first for a file with the input's extension, then for a
/// `.bsp`.
Result<Path> find_map(GameFiles& files, std::string_view name);

}  // namespace leafcast
