// Opens any input that leafcast can draw, as the command does.
#pragma once

#include "leafcast/cook/running_level.h"
#include "leafcast/open/options.h"
#include "leafcast/scene/load.h"

namespace leafcast {

/// An input that is ready to be drawn or played, at the time that was asked for.
struct OpenedLevel {
    RunningLevel level;
    Camera camera;
    /// The length in seconds of a model's or sprite's animation; 1 for a map.
    float duration = 1;
    /// The names in a model or sprite that was opened by itself. A `.leaf` has none.
    std::optional<ModelNames> model{};
    /// How a map is framed from above. A `.leaf` has none.
    std::optional<Overview> overview{};
};

/// Opens a map or its source, a model, a sprite, a glTF file or a `.leaf`.
Result<OpenedLevel> open_level(GameFiles& files, const OpenOptions& options, Warnings& warnings);

/// As open_level(), but returns the level's block, for write_leaf(). The stored level starts with
/// the camera, time, hour and look that `options` asks for.
Result<std::vector<std::byte>> open_block(GameFiles& files, const OpenOptions& options,
                                          Warnings& warnings);

/// As open_block(), but also returns what is known only from the Scene, such as a model's names.
Result<CookedInput> open_to_store(GameFiles& files, const OpenOptions& options, Warnings& warnings);

/// Opens any input but a `.leaf` as a Scene, which can be edited. A model by itself gets the
/// sequence, skin and body that `options` asks for.
Result<Scene> open_scene(GameFiles& files, const OpenOptions& options, Warnings& warnings);

}  // namespace leafcast
