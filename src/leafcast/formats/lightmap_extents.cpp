#include "leafcast/formats/lightmap_extents.h"

#include <limits>

namespace leafcast {
namespace {

// What the x87 did for the original tools: a wide sum, stored as a float. Summing in floats, or
// keeping the double, each gives other sizes on hundreds of real faces.
float coordinate(vec3 point, vec4 axis) {
    return static_cast<float>(double{point.x} * axis.x + double{point.y} * axis.y +
                              double{point.z} * axis.z + axis.w);
}

}  // namespace

LightmapExtents lightmap_extents(std::span<const vec3> corners, const Projection& light_space,
                                 float step) {
    vec2 low(std::numeric_limits<float>::max());
    vec2 high(std::numeric_limits<float>::lowest());
    for (const vec3 corner : corners) {
        const vec2 place(coordinate(corner, light_space.u), coordinate(corner, light_space.v));
        low = min(low, place);
        high = max(high, place);
    }
    const vec2 origin = floor(low / step);
    return {origin, ceil(high / step) - origin + 1.0F};
}

}  // namespace leafcast
