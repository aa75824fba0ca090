#pragma once

#include "leafcast/runtime/draw/light.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

struct GltfOptions {
    /// Off, a map's light is in its vertex colours, on unlit materials. On, its materials are
    /// ordinary ones, and the lightmap atlas goes with them on a second UV set.
    bool plain = false;
    bool sky = true;
    float time = 0;  ///< of light styles, textures and sprites
    Look look{};
};

/// The bytes of a `.glb`, in metres with Y up: the game's (x, y, z) is (x, z, -y). A map comes with
/// all that it shows, and a model with all its sequences.
Result<Buffer> export_glb(const Scene& scene, const GltfOptions& options = {});

}  // namespace leafcast
