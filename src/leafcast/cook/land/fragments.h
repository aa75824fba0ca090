// Cutting a soup into fragments, and storing them.
#pragma once

#include "leafcast/cook/land/soup.h"

namespace leafcast::baker {

/// A fragment, by the numbers of its soup's points.
struct Draft {
    std::array<std::vector<TriangleCorners>, kDetails> triangles;
    std::vector<uint32_t> points;  ///< the coarsest detail's first
};

/// Each draft has at most 255 points, counting their parents. It is no wider than `widest`, unless
/// its triangles are few.
std::vector<Draft> cut_up(const Soup& soup, float widest);

/// Moves the points to where every draft that has them can store them exactly.
void snap(Soup& soup, std::span<const Draft> drafts);

Sphere sphere_of(const Soup& soup, const Draft& draft);

/// Stores a draft of a soup that has been snapped. `colors` has a palette index for each of the
/// soup's points, or is empty for a prototype.
void add_fragment(const Soup& soup, const Draft& draft, std::span<const uint16_t> colors,
                  LandTables<Vector>& land);

}  // namespace leafcast::baker
