#pragma once

#include <limits>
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
    [[nodiscard]] vec3 center() const { return (min + max) * 0.5F; }
    [[nodiscard]] vec3 size() const { return max - min; }
    [[nodiscard]] Box grown(float margin) const { return {min - margin, max + margin}; }
    [[nodiscard]] bool contains(vec3 point) const { return glm::clamp(point, min, max) == point; }

    [[nodiscard]] bool overlaps(const Box& other) const {
        return all(lessThanEqual(min, other.max)) && all(lessThanEqual(other.min, max));
    }

    /// How far the box reaches from its centre along a direction.
    [[nodiscard]] float reach(vec3 direction) const { return dot(abs(direction), size()) * 0.5F; }

    static Box around(std::span<const vec3> points) {
        Box box;
        for (const vec3 point : points) box.add(point);
        return box;
    }
};

}  // namespace leafcast
