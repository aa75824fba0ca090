#pragma once

#include <cmath>

#include "leafcast/geometry/box.h"
#include "leafcast/geometry/plane.h"
#include "leafcast/geometry/vector_unit.h"

namespace leafcast {

/// Wraps each angle, in degrees, into the range from -180 to 180.
inline vec3 shortest_turn(vec3 angles) {
    return angles - 360.0F * floor(angles / 360.0F + 0.5F);
}

/// A rotation and a translation, from a model's own space to the world's.
struct Transform {
    vec3 forward{1, 0, 0};  ///< where the model's X points
    vec3 left{0, 1, 0};
    vec3 up{0, 0, 1};
    vec3 origin{0};

    /// Angles are (pitch, yaw, roll) in degrees. Yaw 0 faces +X and 90 faces +Y; positive pitch
    /// looks down; positive roll drops the right side.
    static Transform from(vec3 origin, vec3 angles) {
        const auto [s, c] = sines_and_cosines(radians(angles));
        const vec3 level_left(-s.y, c.y, 0);
        const vec3 level_up(s.x * c.y, s.x * s.y, c.x);
        return {{c.x * c.y, c.x * s.y, -s.x},
                c.z * level_left + s.z * level_up,
                c.z * level_up - s.z * level_left,
                origin};
    }

    /// The angles that from() would take to give these axes, which must be of unit length.
    [[nodiscard]] vec3 angles() const {
        const float level = length(vec2(forward));
        const float pitch = angle_of(-forward.z, level);
        return degrees(level > 1e-4F
                           ? vec3(pitch, angle_of(forward.y, forward.x), angle_of(left.z, up.z))
                           : vec3(pitch, angle_of(-left.x, left.y), 0));
    }

    /// Whether it is more than a translation. For most entities it never is.
    [[nodiscard]] bool is_turned() const {
        return forward.y != 0 || left.z != 0 || forward.z != 0 || forward.x != 1 || left.y != 1;
    }

    /// Rotates a direction into the world's space. turn_back() undoes that, if nothing is scaled.
    [[nodiscard]] vec3 turn(vec3 v) const { return forward * v.x + left * v.y + up * v.z; }
    [[nodiscard]] vec3 turn_back(vec3 v) const {
        return {dot(v, forward), dot(v, left), dot(v, up)};
    }
    /// The determinant: the volume that a unit cube gets. It is negative if the transform mirrors.
    [[nodiscard]] float volume() const { return dot(forward, cross(left, up)); }
    /// The inverse transpose, whose turn() is right for normals even if this one scales or shears.
    [[nodiscard]] Transform for_normals() const {
        const float scale = 1 / volume();
        return {cross(left, up) * scale, cross(up, forward) * scale, cross(forward, left) * scale,
                origin};
    }
    [[nodiscard]] vec3 to_model(vec3 point) const { return turn_back(point - origin); }
    [[nodiscard]] vec3 to_world(vec3 point) const { return turn(point) + origin; }

    [[nodiscard]] Transform to_world(const Transform& inner) const {
        return {turn(inner.forward), turn(inner.left), turn(inner.up), to_world(inner.origin)};
    }

    [[nodiscard]] Plane to_world(const Plane& plane) const {
        const vec3 normal = turn(plane.normal);
        return {normal, plane.distance + dot(normal, origin)};
    }

    [[nodiscard]] Projection to_world(const Projection& projection) const {
        if (!is_turned())
            return projection.shifted(
                -vec2(dot(vec3(projection.u), origin), dot(vec3(projection.v), origin)));
        const auto axis = [this](vec4 in_model) {
            const vec3 direction = turn(vec3(in_model));
            return vec4(direction, in_model.w - dot(direction, origin));
        };
        return {axis(projection.u), axis(projection.v)};
    }

    /// The axis-aligned box around the transformed box.
    [[nodiscard]] Box to_world(const Box& box) const {
        if (!is_turned()) return box.moved(origin);
        const vec3 half = box.size() * 0.5F;
        const vec3 reach = abs(forward) * half.x + abs(left) * half.y + abs(up) * half.z;
        const vec3 center = to_world(box.center());
        return {center - reach, center + reach};
    }
};

}  // namespace leafcast
