// Polygons that a level implies but does not store.
#pragma once

#include <optional>
#include <vector>

#include "leafcast/level/level.h"

namespace leafcast {

/// Flat, in its model's space.
struct Patch {
    std::vector<vec3> points;
    Plane plane;
    uint32_t leaf = 0;  ///< in front of it
};

/// A surface's corners, in its model's space.
std::vector<vec3> points_of_face(const Level& level, uint32_t surface);

/// A unit vector in the plane: a level one, unless the plane is nearly level itself.
vec3 axis_in_plane(const Plane& plane);

/// The one that it is square to, if any.
std::optional<int> axis_of(const Plane& plane);

/// A surface of the world, in one patch for each leaf that it borders.
std::vector<Patch> cut_by_leaves(const Level& level, uint32_t surface);

/// The skin of a model's volume in one hull, facing out. For a hull other than the point's, that is
/// where a box's origin is stopped. The patches overlap by a hair.
std::vector<Patch> boundary_of(const Level& level, uint32_t model, Hull hull);

/// The corners of convex cells that fill those of a model's leaves that are `wanted`.
std::vector<std::vector<vec3>> cells_of(const Level& level, uint32_t model,
                                        bool (*wanted)(Contents));

/// Whether all of a convex polygon is in the world's solid or sky.
bool lies_in_solid(const Level& level, const std::vector<vec3>& points);

/// A water face in the pieces that sway. A vast one stops at some thousands.
std::vector<std::vector<vec3>> cut_by_grid(std::span<const vec3> points, float grid);

}  // namespace leafcast
