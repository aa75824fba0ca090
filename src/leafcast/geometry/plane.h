#pragma once

#include "leafcast/geometry/vector.h"

namespace leafcast {

/// The points where dot(normal, point) is `distance`. Its front is where the normal points.
struct Plane {
    vec3 normal;
    float distance;

    /// The signed distance of a point from the plane; positive in front.
    [[nodiscard]] float height_of(vec3 point) const { return dot(normal, point) - distance; }
    [[nodiscard]] Plane flipped() const { return {-normal, -distance}; }

    /// The plane that faces along the positive `axis`.
    static Plane across(int axis, float distance) {
        Plane plane{vec3(0), distance};
        plane.normal[axis] = 1;
        return plane;
    }
};

/// An affine map from space to texture coordinates. Each of `u` and `v` holds a direction in xyz
/// and an offset in w.
struct Projection {
    vec4 u, v;

    [[nodiscard]] vec2 at(vec3 point) const {
        return {dot(vec3(u), point) + u.w, dot(vec3(v), point) + v.w};
    }
    [[nodiscard]] Projection scaled(vec2 scale) const { return {u * scale.x, v * scale.y}; }
    [[nodiscard]] Projection shifted(vec2 shift) const {
        return {{vec3(u), u.w + shift.x}, {vec3(v), v.w + shift.y}};
    }
};

}  // namespace leafcast
