#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Makes the scene's faces and mappings, once it has its materials, geometry and light.
/// A texinfo that names no texture gets the last material.
void build_faces(Scene& scene, const Bsp& bsp, bool random_tiles, Warnings& warnings);

}  // namespace leafcast
