// From a soup to fragments.
#pragma once

#include "leafcast/cook/land/soup.h"

namespace leafcast::baker {

/// A fragment, by the numbers of its soup's points.
struct Draft {
    std::array<std::vector<TriangleCorners>, kDetails> triangles;
    std::vector<uint32_t> points;  ///< the coarsest detail's first
};

/// Of at most 255 points each, with their parents; and no wider than `widest` unless they are few.
std::vector<Draft> cut_up(const Soup& soup, float widest);

/// Moves the points to where every draft that has them can store them exactly.
void snap(Soup& soup, std::span<const Draft> drafts);

Sphere sphere_of(const Soup& soup, const Draft& draft);

/// Of a soup that has been snapped. `colors` is beside its points, or empty for a prototype.
void add_fragment(const Soup& soup, const Draft& draft, std::span<const uint16_t> colors,
                  LandTables<Vector>& land);

}  // namespace leafcast::baker
