#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>

#include "leafcast/geometry/vector.h"

namespace leafcast {

/// An axis-aligned box; empty until a point is added.
struct Box {
    vec3 min{std::numeric_limits<float>::max()};
    vec3 max{std::numeric_limits<float>::lowest()};

    void add(vec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    /// The distance to the box's nearest point; 0 for a point inside it.
    [[nodiscard]] float distance_to(vec3 point) const {
        return distance(clamp(point, min, max), point);
    }
    [[nodiscard]] vec3 center() const { return (min + max) * 0.5F; }
    [[nodiscard]] vec3 size() const { return max - min; }
    [[nodiscard]] Box grown(float margin) const { return {min - margin, max + margin}; }
    [[nodiscard]] Box moved(vec3 way) const { return {min + way, max + way}; }
    [[nodiscard]] bool contains(vec3 point) const { return glm::clamp(point, min, max) == point; }

    [[nodiscard]] bool overlaps(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
               other.min.y <= max.y && min.z <= other.max.z && other.min.z <= max.z;
    }

    /// How far the box extends from its centre along a unit direction.
    [[nodiscard]] float reach(vec3 direction) const { return dot(abs(direction), size()) * 0.5F; }

    /// The part of a line segment that lies in a box, as fractions of the segment's length.
    struct Passage {
        float enters = 0;
        float leaves = 1;
        vec3 normal{0};  ///< of the side through which it enters; zero if it starts inside
    };

    /// Clips a segment to the box. Returns nothing if it misses.
    [[nodiscard]] std::optional<Passage> passage(vec3 from, vec3 to) const {
        if (!overlaps({glm::min(from, to), glm::max(from, to)})) return std::nullopt;
        Passage part;
        for (int axis = 0; axis < 3; ++axis) {
            const auto reaches = [&](vec3 point) {
                return (std::clamp(point[axis], min[axis], max[axis]) - from[axis]) /
                       (to[axis] - from[axis]);
            };
            const auto is_outside = [&](vec3 point) {
                return point[axis] < min[axis] || point[axis] > max[axis];
            };
            if (is_outside(to)) part.leaves = std::min(part.leaves, reaches(to));
            if (is_outside(from) && reaches(from) >= part.enters) {
                part.enters = reaches(from);
                part.normal = vec3(0);
                part.normal[axis] = from[axis] < min[axis] ? -1 : 1;
            }
        }
        return part.enters <= part.leaves ? std::optional(part) : std::nullopt;
    }

    static Box around(std::span<const vec3> points) {
        Box box;
        for (const vec3 point : points) box.add(point);
        return box;
    }
};

}  // namespace leafcast
