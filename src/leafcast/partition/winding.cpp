#include "leafcast/partition/winding.h"

namespace leafcast {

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

Side side_of(const Winding& winding, const ExactPlane& plane, double thickness) {
    unsigned sides = 0;
    for (const dvec3& point : winding) {
        const double height = plane.height_of(point);
        sides |= (height > thickness ? 1U : 0U) | (height < -thickness ? 2U : 0U);
    }
    return static_cast<Side>(sides);
}

std::pair<Winding, Winding> halves_of(const Winding& winding, const ExactPlane& plane,
                                      double thickness) {
    Winding front;
    Winding back;
    front.reserve(winding.size() + 1);
    back.reserve(winding.size() + 1);
    const int axis = plane.is_axial() ? plane.axis() : -1;
    dvec3 from = winding.back();
    double from_height = plane.height_of(from);
    for (const dvec3& to : winding) {
        const double height = plane.height_of(to);
        if (std::min(height, from_height) < -thickness &&
            std::max(height, from_height) > thickness) {
            dvec3 crossing = from + (to - from) * (from_height / (from_height - height));
            if (axis >= 0) crossing[axis] = plane.distance * plane.normal[axis];
            front.push_back(crossing);
            back.push_back(crossing);
        }
        if (height >= -thickness) front.push_back(to);
        if (height <= thickness) back.push_back(to);
        from = to;
        from_height = height;
    }
    return {std::move(front), std::move(back)};
}

void keep_behind(Winding& winding, const ExactPlane& plane, double thickness) {
    const Side side = side_of(winding, plane, thickness);
    if (side == Side::Front) winding.clear();
    if (side == Side::Both) winding = halves_of(winding, plane, thickness).second;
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
