// Nested details for the whole of the ground at once, so that fragments cannot disagree.
//
// A site collapses along an edge onto a neighbour. meshoptimizer does that too, but does not say
// which went where, and morphing needs that.
#pragma once

#include "leafcast/cook/land/soup.h"

namespace leafcast::baker {

/// Gives the points of a welded soup their details and parents. Each detail has a quarter of the
/// next one's triangles, unless it would then stray by more than `most_errors`. Returns how far
/// they do stray, in shape, texture or colour. Open edges stay as they are, to meet whatever they
/// met.
std::array<float, kDetails - 1> nest_details(Soup& soup, std::span<const DayColors> colors,
                                             std::span<const CoatTraits> coats,
                                             std::array<float, kDetails - 1> most_errors);

}  // namespace leafcast::baker
