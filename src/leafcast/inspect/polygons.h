// Helpers for convex polygons that own their points.
#pragma once

#include <numeric>
#include <vector>

#include "leafcast/geometry/polygon.h"

namespace leafcast {

/// The part of a polygon that is in front of a plane. It is empty if there is none.
inline std::vector<vec3> part_in_front(const std::vector<vec3>& points, const Plane& plane) {
    std::vector<vec3> room(points.size() + 1);
    room.resize(clip_polygon(points, plane, room).size());
    return room;
}

/// The mean of a polygon's corners.
inline vec3 mean_point_of(const std::vector<vec3>& points) {
    return std::accumulate(points.begin(), points.end(), vec3(0)) /
           static_cast<float>(points.size());
}

}  // namespace leafcast
