#pragma once

#include <array>

#include "leafcast/geometry/camera.h"
#include "leafcast/geometry/transform.h"

namespace leafcast {

/// A camera, prepared for one aspect ratio.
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

    /// A key that sorts points from near to far.
    [[nodiscard]] float depth_of(vec3 point) const {
        return parallel ? dot(point, eye.forward) : distance(point, eye.origin);
    }

    /// The eye in a model's space, in homogeneous form for Level::height_over(): a point, or for a
    /// parallel view a direction.
    [[nodiscard]] vec4 source(const Transform& model = {}) const {
        return parallel ? vec4(model.turn_back(-eye.forward) * 100.0F, 0)
                        : vec4(model.to_model(eye.origin), 1);
    }
};

/// A face is not drawn while the eye is less than this many units over its plane.
inline constexpr float kEdgeOnHeight = 0.01F;

/// The four side planes of a view.
class Frustum {
public:
    /// A bit for each side that may still cut something.
    using Sides = unsigned;
    static constexpr Sides kAllSides = 15;

    explicit Frustum(const View& view);

    /// The same frustum, for boxes whose coordinates are multiples of `unit`.
    [[nodiscard]] Frustum in_units_of(float unit) const;

    /// Whether a box is wholly outside. The box is given as max + min and max - min. Clears from
    /// `sides` those that it is wholly inside, so that its parts need not test them.
    [[nodiscard, gnu::always_inline]] bool rejects(vec3 sum, vec3 size, Sides& sides) const {
        const Bound* bound = bounds_.data();
        for (Sides left = sides, side = 1; left != 0; left >>= 1, side <<= 1, ++bound) {
            if ((left & 1) == 0) continue;
            const float height = dot_add(bound->normal, sum, bound->offset);
            const float reach = dot_add(bound->spread, size, 0);
            if (height >= reach) {
                sides ^= side;
            } else if (height < -reach) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool rejects(const Box& box, Sides& sides) const {
        return rejects(box.min + box.max, box.size(), sides);
    }

    [[nodiscard]] bool rejects(const Box& box) const {
        Sides sides = kAllSides;
        return rejects(box, sides);
    }

    /// Whether the ellipsoid through the corners of a model's box, once placed, is wholly outside.
    [[nodiscard]] bool rejects_squashed_sphere(const Box& box, const Transform& placement) const;

private:
    struct Bound {
        float offset;  ///< twice the height of the world's origin over the plane
        vec3 normal;   ///< inward
        vec3 spread;   ///< abs(normal)
    };

    std::array<Bound, 4> bounds_{};
};

}  // namespace leafcast
