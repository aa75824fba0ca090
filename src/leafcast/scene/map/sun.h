#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// From the first light_environment.
Sun sun_of(const Scene& scene);

/// As the game has it: by the last light_environment, whose keys act in their order.
std::optional<Sun> model_sun_of(const Scene& scene);

}  // namespace leafcast
