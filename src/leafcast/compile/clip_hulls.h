#pragma once

#include "leafcast/compile/brush.h"

namespace leafcast::compiler {

/// The convex shape that moves through a clip hull, relative to its origin.
struct Mover {
    explicit Mover(const Box& box);
    /// A brush with no sides gives a point.
    explicit Mover(const Brush& brush);

    std::vector<dvec3> corners;
    std::vector<dvec3> normals;  ///< of its sides
    std::vector<dvec3> edges;    ///< their directions
};

/// All the places where the origin of the mover would have it overlap the brush, as a solid brush.
Brush grown(const Brush& brush, const Mover& mover);

}  // namespace leafcast::compiler
