#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// The sun of a Half-Life map's first light_environment.
Sun sun_of(const Scene& scene);

/// The sun that the game lights models by: the last light_environment, whose keys act in their
/// order.
std::optional<Sun> model_sun_of(const Scene& scene);

}  // namespace leafcast
