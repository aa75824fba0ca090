#pragma once

#include <array>

#include "leafcast/geometry/camera.h"
#include "leafcast/geometry/transform.h"

namespace leafcast {

/// A camera, worked out for one shape of picture.
struct View {
    static constexpr float kNear = 4;

    Transform eye;
    /// From the picture's centre to its right and top edges: at distance 1, or in units if
    /// parallel.
    vec2 half_extent{1};
    bool parallel = false;
    float far_distance = 0;  ///< 0 for none; a parallel view always has one

    /// `aspect` is the picture's width over its height.
    static View from(const Camera& camera, float aspect);

    /// What sorts things from near to far.
    [[nodiscard]] float depth_of(vec3 point) const {
        return parallel ? dot(point, eye.forward) : distance(point, eye.origin);
    }

    /// Where rays come from, for Level::height_over: a point, or a direction if they are parallel.
    [[nodiscard]] vec4 source(const Transform& model = {}) const {
        return parallel ? vec4(model.turn_back(-eye.forward) * 100.0F, 0)
                        : vec4(model.to_model(eye.origin), 1);
    }
};

/// The four sides of what a view takes in.
class Frustum {
public:
    /// A bit for each side that may still cut something.
    using Sides = unsigned;
    static constexpr Sides kAllSides = 15;

    explicit Frustum(const View& view);

    /// Clears the sides that the box is wholly inside, so that its parts need not test them.
    [[nodiscard]] bool rejects(const Box& box, Sides& sides) const {
        const vec3 center = box.center();
        for (unsigned i = 0; i < planes_.size(); ++i) {
            if ((sides >> i & 1U) == 0) continue;
            const float height = planes_[i].height_of(center);
            const float reach = box.reach(planes_[i].normal);
            if (height < -reach) return true;
            if (height >= reach) sides &= ~(1U << i);
        }
        return false;
    }

    [[nodiscard]] bool rejects(const Box& box) const {
        Sides sides = kAllSides;
        return rejects(box, sides);
    }

    /// Of the sphere, squashed to the shape of a model's box, that passes through its corners.
    [[nodiscard]] bool rejects_squashed_sphere(const Box& box, const Transform& placement) const;

private:
    std::array<Plane, 4> planes_{};  ///< facing inward
};

}  // namespace leafcast
