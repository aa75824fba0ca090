#pragma once

#include "leafcast/level/level.h"

namespace leafcast {

/// Enough for a frame that shows all of the world and every entity at once, even if all of them
/// have turned translucent. The console has less, since it could not draw so much.
Capacities capacities_of(const Level& level);

}  // namespace leafcast
