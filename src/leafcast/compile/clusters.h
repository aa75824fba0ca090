#pragma once

#include "leafcast/compile/space.h"

namespace leafcast::compiler {

/// Vis sees all of a cluster or none of it, and from all of it at once. So this splits clusters
/// that are long, or hold much detail, by planes that cut no face and hide nothing. `box` is the
/// one that the space was made with.
void part_large_clusters(Space& space, const Box& box);

}  // namespace leafcast::compiler
