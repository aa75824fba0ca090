// Thin walls that cast shadows but do not cut what they stand on: detail walls, and entities. One
// lightmap cannot hold the light of both their sides, so the world's faces are parted under them.
#pragma once

#include "leafcast/compile/plan.h"
#include "leafcast/partition/box_index.h"

namespace leafcast::compiler {

class ThinWalls {
public:
    explicit ThinWalls(const Plan& plan);

    /// Of each, midway between its two large sides.
    std::vector<ExactPlane> middles;

    /// The middle of one that stands across a face.
    [[nodiscard]] std::optional<ExactPlane> cut_for(const Winding& face) const;
    /// Whether a point is inside any.
    [[nodiscard]] bool hold(vec3 point) const;

private:
    std::vector<std::vector<ExactPlane>> sides_;  ///< in the world's space
    BoxIndex index_{std::span<const Box>()};
};

}  // namespace leafcast::compiler
