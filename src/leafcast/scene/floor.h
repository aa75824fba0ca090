#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// How far a box drops before it rests on the world or on one of the scene's solid brushes.
/// None if it finds no floor within `reach`.
std::optional<float> fall_of(const Scene& scene, const Box& box, float reach);

}  // namespace leafcast
