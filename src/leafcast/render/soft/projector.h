#pragma once

#include <span>

#include "leafcast/render/soft/blocks.h"
#include "leafcast/runtime/draw/view.h"

namespace leafcast::soft {

/// Converts between the world and the pixels of one frame.
class Projector {
public:
    /// Clipping adds at most this many corners to a polygon.
    static constexpr uint32_t kClipPlanes = 6;

    /// The sides lie this many pixels outside the picture: they only keep the numbers small.
    static constexpr float kGuard = 64;

    struct Projected {
        std::span<vec2> points;  ///< none if nothing is in view
        float least_q = 0;
    };

    /// A plane, as the pixels of one band see it.
    struct Sheet {
        Gradient q;
        Gradient depth;
        /// The point that a pixel shows is base + (at + x dx + y dy) / q.
        vec3 base, at, dx, dy;

        /// The gradient of one axis of a Projection, times q.
        [[nodiscard]] Gradient attribute(vec4 axis) const;
    };

    Projector(const View& view, uint32_t width, uint32_t height);

    [[nodiscard]] const View& view() const { return view_; }

    /// Returns (x, y, w), where (x / w, y / w) is in pixels from the picture's centre. In a
    /// parallel view w is 1, and the third part is the distance all the same.
    [[nodiscard]] vec3 to_view(vec3 point) const {
        return direction_to_view(point - view_.eye.origin);
    }
    [[nodiscard]] vec3 direction_to_view(vec3 offset) const {
        return {dot(offset, right_), dot(offset, down_), dot(offset, view_.eye.forward)};
    }

    /// The pixel of a to_view() point, which must be past the near plane.
    [[nodiscard]] vec2 pixel_of(vec3 seen) const { return vec2(seen) * q_of(seen) + center_; }

    /// What to_view() and pixel_of() go by, for a kernel that does the same.
    struct Lens {
        vec3 origin, right, down, forward;
        vec2 center;
        float far_distance;
        bool parallel;
    };
    [[nodiscard]] Lens lens() const {
        return {view_.eye.origin,   right_,        down_, view_.eye.forward, center_,
                view_.far_distance, view_.parallel};
    }

    /// Clips a polygon of to_view() points, which it may spoil, and writes it in pixels. `points`,
    /// `spare` and `out` have room for kClipPlanes more than `count`.
    Projected project(std::span<vec3> points, size_t count, std::span<vec3> spare,
                      bool has_far_plane, vec2* out) const;

    /// `depth_slot` is DrawState's; `top` is the band's first row.
    [[nodiscard]] Sheet sheet(const Plane& plane, uint8_t depth_slot, uint32_t top) const;

    /// One part of the direction in which each pixel looks.
    [[nodiscard]] Gradient ray(vec3 along, uint32_t top) const;

private:
    /// Rounding in a huge polygon's cuts can leave a corner short of the near plane.
    [[nodiscard]] float q_of(vec3 seen) const {
        return view_.parallel ? 1 : 1 / std::max(seen.z, View::kNear / 2);
    }
    [[nodiscard]] vec3 first_pixel(uint32_t top) const;

    View view_;
    vec2 center_;
    vec3 right_, down_;     ///< in pixels a unit
    vec3 step_x_, step_y_;  ///< in units a pixel
                            /// These clip to_view() points. The last is the far plane.
    std::array<Plane, kClipPlanes> clip_planes_{};
};

}  // namespace leafcast::soft
