#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Makes a device of each entity that acts, or that can be removed. The scene must have its
/// brushes, actors and decals. docs/entities.md lists the classes.
void build_devices(Scene& scene);

}  // namespace leafcast
