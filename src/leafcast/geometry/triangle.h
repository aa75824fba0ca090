// Points, rays and spheres against one triangle, from either side. Nothing here allocates.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "leafcast/geometry/vector.h"

namespace leafcast {

using TrianglePoints = std::array<vec3, 3>;

/// The normal of the side from which the corners run clockwise. Its length is twice the area.
inline vec3 front_of(const TrianglePoints& corners) {
    return cross(corners[2] - corners[0], corners[1] - corners[0]);
}

/// Interpolates the corners' values by barycentric weights.
template <class Value>
Value weighted(const std::array<Value, 3>& corners, vec3 weights) {
    return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
}

/// The barycentric weights of the triangle's nearest point to `point`. The triangle may have no
/// area.
inline vec3 nearest_weights(const TrianglePoints& corners, vec3 point) {
    const vec3 a = corners[0] - point;
    const vec3 b = corners[1] - point;
    const vec3 c = corners[2] - point;
    const vec3 normal = cross(b - a, c - a);
    const vec3 areas(dot(cross(b, c), normal), dot(cross(c, a), normal), dot(cross(a, b), normal));
    if (areas.x > 0 && areas.y > 0 && areas.z > 0) return areas / (areas.x + areas.y + areas.z);
    const auto along = [](vec3 from, vec3 to) {
        const vec3 edge = to - from;
        return std::clamp(-dot(from, edge) / std::max(dot(edge, edge), 1e-20F), 0.0F, 1.0F);
    };
    const vec3 parts(along(a, b), along(b, c), along(c, a));
    const std::array on_edges{vec3(1 - parts.x, parts.x, 0), vec3(0, 1 - parts.y, parts.y),
                              vec3(parts.z, 0, 1 - parts.z)};
    return *std::ranges::min_element(on_edges, {}, [&](vec3 weights) {
        const vec3 gap = weighted<vec3>({a, b, c}, weights);
        return dot(gap, gap);
    });
}

/// A watertight ray, which cannot slip between triangles that share an edge or a corner. Each
/// corner is first sheared into the ray's own frame, alike for every triangle that has it, and
/// there rounding can only put the ray on an edge, never across it. (Woop, Benthin and Wald, 2013.)
class TightRay {
public:
    /// `way` is the vector from the start to the end, and must not be zero.
    TightRay(vec3 from, vec3 way)
        : from_(from),
          z_(main_axis_of(way)),
          x_((z_ + 1) % 3),
          y_((z_ + 2) % 3),
          shear_(vec3(way[x_], way[y_], 1) / way[z_]) {}

    /// Where the ray's line meets the triangle, as a fraction of `way`. It may be outside 0 to 1.
    [[nodiscard]] std::optional<float> meets(const TrianglePoints& corners) const {
        const vec3 a = sheared(corners[0]);
        const vec3 b = sheared(corners[1]);
        const vec3 c = sheared(corners[2]);
        const vec3 areas(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
        const float sum = areas.x + areas.y + areas.z;
        if (sum == 0 || (any(lessThan(areas, vec3(0))) && any(greaterThan(areas, vec3(0)))))
            return std::nullopt;
        return dot(areas, vec3(a.z, b.z, c.z)) / sum;
    }

private:
    [[nodiscard]] vec3 sheared(vec3 point) const {
        const vec3 offset = point - from_;
        return {offset[x_] - shear_.x * offset[z_], offset[y_] - shear_.y * offset[z_],
                shear_.z * offset[z_]};
    }

    vec3 from_;
    int z_, x_, y_;
    vec3 shear_;
};

/// Sweeps a sphere from `from` along `way`, and returns the fraction at which it first touches a
/// triangle. A sphere that touches it already may move away, but no nearer.
inline std::optional<float> first_touch(const TrianglePoints& corners, vec3 from, vec3 way,
                                        float radius) {
    const vec3 gap = from - weighted(corners, nearest_weights(corners, from));
    if (dot(gap, way) >= 0) return std::nullopt;
    if (dot(gap, gap) <= radius * radius) return 0;

    // When a point that starts at `offset` from a centre comes within the radius of it.
    const auto enters = [radius](vec3 offset, vec3 move) {
        const float square = dot(move, move);
        const float closest = square > 0 ? -dot(offset, move) / square : -1;
        const vec3 miss = offset + move * closest;
        const float room = radius * radius - dot(miss, miss);
        return closest < 0 || room < 0 ? 2 : std::max(closest - std::sqrt(room / square), 0.0F);
    };
    vec3 normal = front_of(corners);
    const bool has_area = dot(normal, normal) > 0;
    if (has_area) normal = normalize(normal);
    const float height = dot(normal, from - corners[0]);
    const float fall = dot(normal, way) * (height > 0 ? -1.0F : 1.0F);
    const float lands = fall > 0 ? (std::abs(height) - radius) / fall : -1;
    bool lands_inside = lands >= 0;
    float first = 2;
    for (size_t i = 0; i < 3; ++i) {
        const vec3 offset = from - corners[i];
        const vec3 edge = corners[(i + 1) % 3] - corners[i];
        first = std::min(first, enters(offset, way));
        if (!(dot(edge, edge) > 0)) continue;
        const auto along = [&](vec3 vector) { return dot(vector, edge) / dot(edge, edge); };
        const float time = enters(offset - edge * along(offset), way - edge * along(way));
        if (const float place = along(offset + way * time); place >= 0 && place <= 1)
            first = std::min(first, time);
        lands_inside = lands_inside && dot(cross(offset + way * lands, edge), normal) >= 0;
    }
    if (lands_inside) first = lands;
    return first <= 1 ? std::optional(first) : std::nullopt;
}

}  // namespace leafcast
