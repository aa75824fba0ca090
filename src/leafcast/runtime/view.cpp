#include "leafcast/runtime/view.h"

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
    for (size_t i = 0; i < planes_.size(); ++i) {
        const float extent = i < 2 ? view.half_extent.x : view.half_extent.y;
        const vec3 normal = view.parallel ? inward[i] : inward[i] + eye.forward * extent;
        planes_[i] = {normal, dot(normal, eye.origin) - (view.parallel ? extent : 0)};
    }
}

bool Frustum::rejects_squashed_sphere(const Box& box, const Transform& placement) const {
    constexpr float kHalfRootThree = 0.8661F;
    const vec3 center = placement.to_world(box.center());
    return std::ranges::any_of(planes_, [&](const Plane& side) {
        return side.height_of(center) <
               -length(placement.turn_back(side.normal) * box.size()) * kHalfRootThree;
    });
}

}  // namespace leafcast
