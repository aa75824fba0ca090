// Plain ray casting, against which the runtime's visibility, sorting and traces are checked.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "leafcast/runtime/draw/view.h"

namespace leafcast::test {

/// How far along a ray it meets a convex polygon, `margin` inside its edges and not at a
/// glancing angle.
inline std::optional<float> hit(std::span<const vec3> polygon, const Plane& plane, vec3 from,
                                vec3 ray, float margin = 0.2F, float least_cosine = 0.05F) {
    const float distance = -plane.height_of(from) / dot(plane.normal, ray);
    if (!(distance > 0) || std::abs(dot(plane.normal, ray)) < least_cosine) return std::nullopt;
    const vec3 point = from + ray * distance;
    float least = 1e9F;
    float most = -1e9F;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const vec3 edge = polygon[(i + 1) % polygon.size()] - polygon[i];
        if (length(edge) < 0.01F) continue;
        const float inside = dot(cross(normalize(edge), point - polygon[i]), plane.normal);
        least = std::min(least, inside);
        most = std::max(most, inside);
    }
    return least <= most && (least > margin || most < -margin) ? std::optional(distance)
                                                               : std::nullopt;
}

/// Unit rays through a grid over the picture.
inline std::vector<vec3> rays_of(const View& view, int side) {
    std::vector<vec3> rays;
    for (int i = 0; i < side * side; ++i) {
        const vec2 at =
            ((vec2(i % side, i / side) + 0.5F) / static_cast<float>(side) * 2.0F - 1.0F) *
            view.half_extent;
        rays.push_back(normalize(view.eye.forward + view.eye.left * at.x + view.eye.up * at.y));
    }
    return rays;
}

}  // namespace leafcast::test
