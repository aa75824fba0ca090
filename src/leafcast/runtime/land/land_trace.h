// Rays and spheres against a land's solid triangles, at their finest detail and from either side.
#pragma once

#include "leafcast/runtime/collision.h"

namespace leafcast {

/// Moves a sphere, or with no radius a point, until it meets the land. What it hit counts as the
/// world's brush. A sphere that starts against the land may move away from it.
Sweep sweep_land(const Land& land, vec3 from, vec3 to, float radius = 0);

}  // namespace leafcast
