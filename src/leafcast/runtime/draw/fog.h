#pragma once

#include "leafcast/level/level.h"
#include "leafcast/runtime/draw/visibility.h"
#include "leafcast/runtime/land/daylight.h"

namespace leafcast {

/// The fog of the liquid that the eye is in, in the world or in a brush; otherwise that of the open
/// air. `visibility` is from the eye's leaf.
Fog fog_at(const Level& level, std::span<const BrushEntity> brushes, const Visibility& visibility,
           vec3 eye);

/// A fog of the horizon's colour, which is almost opaque at that distance.
Fog haze_of(const Daylight& daylight, float distance);

}  // namespace leafcast
