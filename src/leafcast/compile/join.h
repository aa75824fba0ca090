#pragma once

#include "leafcast/compile/carve.h"

namespace leafcast::compiler {

/// Joins like facets that share an edge, for as long as the result is convex.
std::vector<Facet> joined_facets(std::vector<Facet> facets);

}  // namespace leafcast::compiler
