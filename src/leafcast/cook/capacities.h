#pragma once

#include "leafcast/runtime/level.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// Enough for a frame that shows all of the world and every brush at once.
Capacities capacities_for(const Scene& scene);

}  // namespace leafcast
