#include "leafcast/partition/winding.h"

namespace leafcast {
namespace {

void for_each_corner_of_halves(const Winding& winding, const ExactPlane& plane, double thickness,
                               const auto& in_front, const auto& behind) {
    const int axis = plane.is_axial() ? plane.axis() : -1;
    dvec3 from = winding.back();
    double from_height = plane.height_of(from);
    for (const dvec3& to : winding) {
        const double height = plane.height_of(to);
        if (std::min(height, from_height) < -thickness &&
            std::max(height, from_height) > thickness) {
            dvec3 crossing = from + (to - from) * (from_height / (from_height - height));
            if (axis >= 0) crossing[axis] = plane.distance * plane.normal[axis];
            in_front(crossing);
            behind(crossing);
        }
        if (height >= -thickness) in_front(to);
        if (height <= thickness) behind(to);
        from = to;
        from_height = height;
    }
}

}  // namespace

ExactPlane ExactPlane::across(int axis, double distance) {
    ExactPlane plane{dvec3(0), distance};
    plane.normal[axis] = 1;
    return plane;
}

Winding winding_on(const ExactPlane& plane, double reach) {
    const dvec3 other = ExactPlane::across((plane.axis() + 1) % 3, 0).normal;
    const dvec3 right = normalize(cross(other, plane.normal)) * reach;
    const dvec3 up = cross(plane.normal, right);
    const dvec3 foot = plane.normal * plane.distance;
    return {foot - right + up, foot + right + up, foot + right - up, foot - right - up};
}

std::pair<Winding, Winding> halves_of(const Winding& winding, const ExactPlane& plane,
                                      double thickness) {
    std::pair<Winding, Winding> halves;
    halves.first.reserve(winding.size() + 1);
    halves.second.reserve(winding.size() + 1);
    for_each_corner_of_halves(
        winding, plane, thickness, [&](dvec3 corner) { halves.first.push_back(corner); },
        [&](dvec3 corner) { halves.second.push_back(corner); });
    return halves;
}

void keep_behind(Winding& winding, const ExactPlane& plane, double thickness) {
    const Side side = side_of(winding, plane, thickness);
    if (side == Side::Front) winding.clear();
    if (side != Side::Both) return;
    thread_local Winding back;  // this is the compiler's inner loop, and must not allocate
    back.clear();
    for_each_corner_of_halves(
        winding, plane, thickness, [](dvec3 /*corner*/) {},
        [](dvec3 corner) { back.push_back(corner); });
    winding = back;
}

double area_of(const Winding& winding) {
    dvec3 sum(0);
    for (size_t i = 2; i < winding.size(); ++i)
        sum += cross(winding[i - 1] - winding[0], winding[i] - winding[0]);
    return length(sum) / 2;
}

dvec3 center_of(const Winding& winding) {
    dvec3 sum(0);
    for (const dvec3& point : winding) sum += point;
    return sum / static_cast<double>(winding.size());
}

double width_of(const Winding& winding) {
    double perimeter = 0;
    for (size_t i = 0; i < winding.size(); ++i)
        perimeter += distance(winding[i], winding[(i + 1) % winding.size()]);
    return perimeter > 0 ? 2 * area_of(winding) / perimeter : 0;
}

Box bounds_of(const Winding& winding) {
    Box box;
    for (const dvec3& point : winding) box.add(vec3(point));
    return box;
}

}  // namespace leafcast
