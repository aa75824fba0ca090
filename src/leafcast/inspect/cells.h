// Polygons that a level implies but does not store.
#pragma once

#include <optional>
#include <vector>

#include "leafcast/level/level.h"

namespace leafcast {

/// A flat polygon, in its model's space.
struct Patch {
    std::vector<vec3> points;
    Plane plane;
    uint32_t leaf = 0;  ///< the leaf in front of it, which only cut_by_leaves() sets
};

/// A surface's corners, in its model's space.
std::vector<vec3> points_of_face(const Level& level, uint32_t surface);

/// A unit vector in the plane. It is horizontal, unless the plane is nearly horizontal itself.
vec3 axis_in_plane(const Plane& plane);

/// The axis that a plane is perpendicular to, if any: 0 for x, 1 for y or 2 for z.
std::optional<int> axis_of(const Plane& plane);

/// Cuts a surface of the world into one patch for each leaf that it borders.
std::vector<Patch> cut_by_leaves(const Level& level, uint32_t surface);

/// The boundary of a brush model's volume in one hull, facing out. In a clip hull, that is where
/// the origin of the hull's box is stopped. The patches overlap slightly, so that no crack opens.
std::vector<Patch> boundary_of(const Level& level, uint32_t model, Hull hull);

/// Fills those leaves of a brush model whose contents are `wanted` with convex cells, and returns
/// the corners of each cell.
std::vector<std::vector<vec3>> cells_of(const Level& level, uint32_t model,
                                        bool (*wanted)(Contents));

/// Whether all of a convex polygon is in the world's solid or sky.
bool lies_in_solid(const Level& level, const std::vector<vec3>& points);

/// Cuts a water face along a grid of that spacing, into the pieces that sway. A vast face is cut no
/// further once it has 4,096 pieces.
std::vector<std::vector<vec3>> cut_by_grid(std::span<const vec3> points, float grid);

}  // namespace leafcast
