#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Adds the world of another map as one more brush model, with its own textures and light, and
/// returns the model's index. Quake's ammunition boxes are such maps.
uint32_t add_as_model(Scene& scene, Scene other);

}  // namespace leafcast
