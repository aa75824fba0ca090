#pragma once

#include "leafcast/scene/map/texture_loader.h"

namespace leafcast {

/// Adds each infodecal. One that has a name waits for a signal.
void build_decals(Scene& scene, GameFiles& files, TextureLoader& textures, Warnings& warnings);

}  // namespace leafcast
