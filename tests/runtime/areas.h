#pragma once

#include "leafcast/runtime/frame.h"

namespace leafcast::test {

/// The summed area of one of a frame's lists of polygons.
inline double total_area(const Frame& frame, std::span<const Polygon> polygons) {
    double area = 0;
    for (const Polygon& polygon : polygons) {
        const std::span<const vec3> points = frame.points_of(polygon);
        for (size_t i = 2; i < points.size(); ++i)
            area += length(cross(points[i - 1] - points[0], points[i] - points[0])) / 2;
    }
    return area;
}

}  // namespace leafcast::test
