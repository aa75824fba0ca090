#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// The games' own patterns, and those of the map's switched lights as they start.
void build_light_styles(Scene& scene);

}  // namespace leafcast
