#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

struct SceneOptions {
    /// Off, each face shows the very texture that it names.
    bool random_tiles = true;
};

/// Takes textures, sky, palette and .lit from `files`. What is missing there costs a warning.
Result<Scene> build_scene(Bsp bsp, GameFiles& files, const SceneOptions& options,
                          Warnings& warnings);

/// Reads the input of `files` as a map, and builds its scene.
Result<Scene> load_scene(GameFiles& files, const SceneOptions& options, Warnings& warnings);

}  // namespace leafcast
