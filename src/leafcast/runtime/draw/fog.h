#pragma once

#include "leafcast/level/level.h"
#include "leafcast/runtime/draw/visibility.h"
#include "leafcast/runtime/land/daylight.h"

namespace leafcast {

/// That of the liquid the eye is in, of the world or of a brush; otherwise that of the open air.
/// `visibility` is from the eye's leaf.
Fog fog_at(const Level& level, std::span<const BrushEntity> brushes, const Visibility& visibility,
           vec3 eye);

/// The colour of the horizon, and all but whole at that distance.
Fog haze_of(const Daylight& daylight, float distance);

}  // namespace leafcast
