// What vis and light ask of a map's records, once its trees and faces are written.
#pragma once

#include <vector>

#include "leafcast/formats/bsp.h"

namespace leafcast::compiler {

/// The positions of a face's corners, in its model's space.
std::vector<vec3> corners_of(const Bsp& bsp, const BspFace& face);

/// The leaf of a model's tree that holds a point, which is given in that model's space.
uint32_t leaf_at(const Bsp& bsp, uint32_t model, vec3 point);
/// Whether that leaf is solid or sky.
bool is_solid_at(const Bsp& bsp, uint32_t model, vec3 point);

/// The world's leaves that a box may touch, other than those of solid or sky.
std::vector<uint32_t> open_leaves_in(const Bsp& bsp, const Box& box);

/// Whether the convex hull of some points may touch the world's solid or sky.
bool may_touch_solid(const Bsp& bsp, std::span<const vec3> points);

/// Unpacks a leaf's PVS into a flag for each leaf, by its number. A leaf with no PVS sees them all.
std::vector<bool> leaves_seen_from(const Bsp& bsp, uint32_t leaf);

}  // namespace leafcast::compiler
