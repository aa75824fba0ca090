#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// Adds the textures of the sky that the scene's sky faces show, if it has any.
void build_sky(Scene& scene, GameFiles& files, Warnings& warnings);

}  // namespace leafcast
