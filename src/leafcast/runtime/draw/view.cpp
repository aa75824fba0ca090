#include "leafcast/runtime/draw/view.h"

#include <algorithm>

namespace leafcast {

View View::from(const Camera& camera, float aspect) {
    View view;
    view.eye = Transform::from(camera.eye, camera.angles);
    view.parallel = camera.parallel_width > 0;
    const float half_width =
        view.parallel ? camera.parallel_width / 2 : std::tan(glm::radians(camera.fov / 2));
    view.half_extent = {half_width, half_width / aspect};
    return view;
}

Frustum::Frustum(const View& view) {
    const Transform& eye = view.eye;
    const std::array<vec3, 4> inward{eye.left, -eye.left, eye.up, -eye.up};
    for (size_t i = 0; i < bounds_.size(); ++i) {
        const float extent = i < 2 ? view.half_extent.x : view.half_extent.y;
        const vec3 normal = view.parallel ? inward[i] : inward[i] + eye.forward * extent;
        bounds_[i] = {2 * ((view.parallel ? extent : 0) - dot(normal, eye.origin)), normal,
                      abs(normal)};
    }
}

Frustum Frustum::in_units_of(float unit) const {
    Frustum scaled = *this;
    for (Bound& bound : scaled.bounds_) bound.offset /= unit;
    return scaled;
}

bool Frustum::rejects_squashed_sphere(const Box& box, const Transform& placement) const {
    constexpr float kHalfRootThree = 0.8661F;
    const vec3 center = placement.to_world(box.center());
    return std::ranges::any_of(bounds_, [&](const Bound& side) {
        const float height = dot_add(side.normal, center, side.offset / 2);
        return height < 0 &&
               height < -length(placement.turn_back(side.normal) * box.size()) * kHalfRootThree;
    });
}

}  // namespace leafcast
