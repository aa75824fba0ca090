// From a model's brushes to its four trees.
#pragma once

#include "leafcast/compile/carve.h"
#include "leafcast/compile/space.h"

namespace leafcast::compiler {

struct BuiltHull {
    /// The `source` of each polygon on its tree is one of the facets.
    Space space;
    std::vector<Facet> facets;
    Box box;                         ///< that the portals lie in
    bool is_filled = false;          ///< what cannot be reached has been made solid
    std::optional<LeakPath> leak{};  ///< why it has not
};

/// By Hull; a game's missing hull is none.
using BuiltHulls = std::array<std::optional<BuiltHull>, 1 + kClipHulls>;

/// With no seeds, nothing is filled.
BuiltHulls build_hulls(std::span<const Brush> brushes, std::span<const Seed> seeds, Game game);

/// Those that a hull is made of, grown for it.
std::vector<Brush> brushes_in(Hull hull, std::span<const Brush> brushes, Game game);

/// The places that a hull is filled from: for the point's, one for each seed. `drawn` is that hull,
/// filled by the time that the others are asked for.
std::vector<dvec3> seeds_in(Hull hull, std::span<const Seed> seeds, const Space& drawn, Game game);

std::vector<BspPolygon> polygons_of(std::span<const Facet> facets);

}  // namespace leafcast::compiler
