// Convex polygons as spans of points. Nothing here allocates.
#pragma once

#include <cstddef>
#include <span>

#include "leafcast/geometry/plane.h"
#include "leafcast/geometry/vector_unit.h"

namespace leafcast {

enum class Side { On = 0, Front = 1, Back = 2, Both = 3 };

/// Points within `thickness` of the plane count as on it.
inline Side side_of(std::span<const vec3> polygon, const Plane plane, float thickness) {
    unsigned sides = 0;
    for (const vec3 point : polygon) {
        const float height = dot_add(plane.normal, point, -plane.distance);
        if (std::abs(height) > thickness) sides |= height > 0 ? 1U : 2U;
    }
    return static_cast<Side>(sides);
}

/// The part of a polygon in front of a plane, written to the start of `room`. One point more
/// than the polygon has is enough room; what does not fit is left out.
///
/// A crossing point does not depend on the direction of its edge or of the plane, to the last
/// bit. So polygons that share an edge still share it after the cut, and no crack opens.
inline std::span<vec3> clip_polygon(std::span<const vec3> polygon, const Plane plane,
                                    std::span<vec3> room) {
    size_t count = 0;
    const auto keep = [&](const vec3& point) {
        if (count < room.size()) room[count++] = point;
    };
    if (polygon.empty()) return {};
    const float first_height = plane.height_of(polygon[0]);
    float height_b = first_height;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const bool is_last = i + 1 == polygon.size();
        const vec3& a = polygon[i];
        const vec3& b = polygon[is_last ? 0 : i + 1];
        const float height_a = height_b;
        height_b = is_last ? first_height : plane.height_of(b);
        if (height_a >= 0) keep(a);
        if ((height_a > 0 && height_b < 0) || (height_a < 0 && height_b > 0)) {
            const float weight_a = height_b / (height_b - height_a);
            const float weight_b = height_a / (height_a - height_b);
            keep(a * weight_a + b * weight_b);
        }
    }
    return room.first(count < 3 ? 0 : count);
}

}  // namespace leafcast
