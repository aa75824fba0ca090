// From a model's brushes to its four trees.
#pragma once

#include "leafcast/compile/carve.h"
#include "leafcast/compile/space.h"

namespace leafcast::compiler {

struct BuiltHull {
    /// The `source` of each polygon on its tree is one of the facets.
    Space space;
    std::vector<Facet> facets;
    Box box;                         ///< the box that the portals lie in
    bool is_filled = false;          ///< what cannot be reached has been made solid
    std::optional<LeakPath> leak{};  ///< the leak that kept it from being filled, if any
};

/// A model's hulls, indexed by Hull. One that the game does not have is empty.
using BuiltHulls = std::array<std::optional<BuiltHull>, 1 + kClipHulls>;

/// Builds a model's hulls, and fills what no seed can reach. With no seeds, nothing is filled.
BuiltHulls build_hulls(std::span<const Brush> brushes, std::span<const Seed> seeds, Game game);

/// The brushes that a hull is made of, grown by its box if it is a clip hull.
std::vector<Brush> brushes_in(Hull hull, std::span<const Brush> brushes, Game game);

/// The points that a hull is flooded from. The point hull has one for each seed. `drawn` is the
/// point hull's space, which must be filled before the other hulls' points are asked for.
std::vector<dvec3> seeds_in(Hull hull, std::span<const Seed> seeds, const Space& drawn, Game game);

std::vector<BspPolygon> polygons_of(std::span<const Facet> facets);

}  // namespace leafcast::compiler
