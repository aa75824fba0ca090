// Convex polygons in doubles, for tools. Unlike polygon.h, these allocate: link
// leafcast::partition.
#pragma once

#include <utility>
#include <vector>

#include "leafcast/geometry/box.h"
#include "leafcast/geometry/polygon.h"

namespace leafcast {

using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

/// A point this near a plane is in it. It is twice a float's step at the edge of the games' worlds.
inline constexpr double kOnPlane = 0.001;

struct ExactPlane {
    dvec3 normal;
    double distance;

    [[nodiscard]] double height_of(dvec3 point) const { return dot(normal, point) - distance; }
    [[nodiscard]] ExactPlane flipped() const { return {-normal, -distance}; }
    [[nodiscard]] int axis() const { return main_axis_of(normal); }
    [[nodiscard]] bool is_axial() const { return std::abs(normal[axis()]) == 1; }
    /// The same plane facing along its axis, as the games store them.
    [[nodiscard]] ExactPlane upright() const { return normal[axis()] < 0 ? flipped() : *this; }

    static ExactPlane across(int axis, double distance);
};

/// Clockwise from the front, as in the games.
using Winding = std::vector<dvec3>;

/// A square round the origin's foot on the plane, which reaches at least that far each way.
Winding winding_on(const ExactPlane& plane, double reach);

inline Side side_of(const Winding& winding, const ExactPlane& plane, double thickness = kOnPlane) {
    double low = 0;
    double high = 0;
    for (const dvec3& point : winding) {
        const double height = plane.height_of(point);
        low = std::min(low, height);
        high = std::max(high, height);
    }
    return static_cast<Side>((high > thickness ? 1U : 0U) | (low < -thickness ? 2U : 0U));
}

/// The front and back parts of a winding that has points on both sides.
std::pair<Winding, Winding> halves_of(const Winding& winding, const ExactPlane& plane,
                                      double thickness = kOnPlane);

/// Leaves the part behind the plane, which may be nothing. A winding in the plane stays.
void keep_behind(Winding& winding, const ExactPlane& plane, double thickness = kOnPlane);

double area_of(const Winding& winding);
/// The mean of its corners.
dvec3 center_of(const Winding& winding);
/// Area over half the perimeter: the width of a long strip.
double width_of(const Winding& winding);
Box bounds_of(const Winding& winding);

}  // namespace leafcast
