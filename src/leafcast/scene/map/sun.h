#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// From the first light_environment.
Sun sun_of(const Scene& scene);

}  // namespace leafcast
