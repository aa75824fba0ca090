#pragma once

#include "leafcast/runtime/draw/light.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// The settings of export_glb().
struct GltfOptions {
    /// If this is false, a map's light is baked into vertex colours, on unlit materials. If it is
    /// true, the materials are ordinary ones that a viewer lights, and the lightmap atlas goes with
    /// them on a second UV set.
    bool plain = false;
    bool sky = true;  ///< whether a map's sky is exported, as a box round it
    /// The moment at which light styles, textures and sprites are taken, in seconds.
    float time = 0;
    Look look{};  ///< the gamma and brightness that are baked into textures and light
};

/// Returns the bytes of a `.glb` file. It is in metres and has Y up, so that the game's point (x,
/// y, z) becomes (x, z, -y). A map comes with all that it shows, and a model with all its
/// sequences. A scene that holds a rigged model which was itself read from glTF is refused.
Result<Buffer> export_glb(const Scene& scene, const GltfOptions& options = {});

}  // namespace leafcast
