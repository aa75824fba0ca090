#pragma once

#include <span>

#include "leafcast/geometry/plane.h"

namespace leafcast {

/// Whole numbers of luxels, as floats because a damaged face may span more than an int holds.
struct LightmapExtents {
    vec2 origin;
    vec2 size;
};

/// A map does not store a lightmap's size: compiler and engine each work it out from the corners,
/// and must agree to the last bit or the light is sheared.
LightmapExtents lightmap_extents(std::span<const vec3> corners, const Projection& light_space,
                                 float step);

}  // namespace leafcast
