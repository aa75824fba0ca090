#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

struct GameAssets;

/// What goes into a Scene as it is loaded.
struct SceneOptions {
    /// Whether a face of Half-Life's `-0name` to `-9name` picks among those variants. When this is
    /// off, each face shows the very texture that it names.
    bool random_tiles = true;

    // The files of whatever is turned off below are not looked for.
    bool models = true;
    bool sprites = true;
    bool decals = true;
    /// What only a running level needs: particles, debris, screen texts, speech, and the entities
    /// that others spawn.
    bool effects = true;
    /// Whether sound files are read. Their names are listed either way.
    bool sounds = false;
    /// Whether an `.lt2` beside the map is used in preference to the map's own lightmaps.
    bool coded_light = true;

    /// Give read_gltf(), from leafcast::gltf_reader. Without it, glTF files are refused.
    GltfReader read_gltf = nullptr;
    /// Give bake_land(), from leafcast::land. Without it, a glTF file is always one model, and
    /// never an open world.
    void (*bake_land)(Scene& scene) = nullptr;
    /// A game's own models, sounds and pictures, to add to those that the level names.
    const GameAssets* assets = nullptr;

    friend bool operator==(const SceneOptions&, const SceneOptions&) = default;
};

/// Builds the scene of a compiled map. It takes textures, sky, palette, models and sprites from
/// `files`, and warns of what is missing there.
Result<Scene> build_scene(Bsp bsp, GameFiles& files, const SceneOptions& options,
                          Warnings& warnings);

/// Makes a scene of only a map's trees, hulls and PVS, for queries of contents, collision and
/// visibility. `map` is the bytes of a BSP file.
Result<Scene> tree_scene(Bytes map, Warnings& warnings);

}  // namespace leafcast
