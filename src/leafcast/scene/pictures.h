#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// The pictures that the input of `files` itself holds: a WAD's, a sprite's frames, a model's
/// skins, a PVR's one, or the textures inside a map. One that is damaged costs a warning.
Result<std::vector<SceneTexture>> load_pictures(GameFiles& files, Warnings& warnings);

}  // namespace leafcast
