// Fewer triangles over the same points, or in a better order.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "leafcast/geometry/vector.h"

namespace leafcast {

/// A list of triangles, as three indices each.
using Triangles = std::vector<uint32_t>;

/// Splits triangles into their connected pieces, which share no point.
std::vector<Triangles> pieces_of(const Triangles& triangles, size_t points);

/// Simplifies a connected piece so that none of its points is more than `error` from what is left.
/// A piece that is no larger than `error` leaves nothing.
Triangles simplified(const Triangles& piece, std::span<const vec3> points, float error);

/// The same, but it tries harder, takes longer, and leaves open edges as they are.
Triangles simplest(const Triangles& piece, std::span<const vec3> points, float error);

/// Simplifies triangles that need not be one piece, by merging near points: a game's model has
/// edges that no simplifier will collapse. Thin tips, of up to an eighth of the points, may be
/// lost. Returns nothing if that leaves no fewer than `most` triangles.
std::optional<Triangles> roughest(const Triangles& triangles, std::span<const vec3> points,
                                  float error, size_t most);

/// The same triangles, with as many as may be next to the one that they share an edge with: after
/// (a, b, c) comes (c, b, d), then (c, d, e). Those with two indices alike are left out.
Triangles in_strips(const Triangles& triangles, size_t points);

}  // namespace leafcast
