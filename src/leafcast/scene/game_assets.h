// A game's own models, sounds, pictures and music, which no level names.
#pragma once

#include "leafcast/scene/bsp_scene.h"

namespace leafcast {

struct GameAssets {
    /// Lists the assets in a folder and those below it. A file of another kind costs a warning.
    static Result<GameAssets> in(const FileSource& source, const Path& folder, uint32_t spares,
                                 Warnings& warnings);

    const FileSource* source = nullptr;
    std::vector<File> files;        ///< for every level
    std::vector<File> title_files;  ///< under `title/`, for the blank level alone
    std::vector<File> music;        ///< under `music/`
    uint32_t spares = 0;            ///< how many hidden actors each model and sprite gets
};

/// Adds assets to a scene, each under its file's name. One that cannot be read is refused, since a
/// game would stop for it.
void add_game_assets(Scene& scene, std::span<const File> files, const SceneOptions& options,
                     Warnings& warnings);

/// Makes a black scene with nothing in it but `options.assets`, for a title screen.
Result<Scene> blank_scene(const FileSource& source, const SceneOptions& options,
                          Warnings& warnings);

}  // namespace leafcast
