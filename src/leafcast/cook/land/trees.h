// The land's two kinds of tree: of spheres, to be culled; and of planes, to be traced.
#pragma once

#include "leafcast/cook/land/soup.h"

namespace leafcast::baker {

/// Adds as many trees as the spheres need. Returns the order in which their items must be stored,
/// from `first_item` on.
std::vector<uint32_t> add_drawable_trees(TreeKind kind, std::span<const Sphere> spheres,
                                         uint32_t first_item, LandTables<Vector>& land);

/// Adds a k-d tree of the solid triangles of those fragments. Returns its root.
Child add_solid_tree(std::span<const Range> fragments, LandTables<Vector>& land);

}  // namespace leafcast::baker
