// Thin walls that cast shadows but do not cut what they stand on: detail walls, and entities. One
// lightmap cannot hold the light of both their sides, so the world's faces are parted under them.
#pragma once

#include "leafcast/compile/plan.h"
#include "leafcast/partition/box_index.h"

namespace leafcast::compiler {

class ThinWalls {
public:
    explicit ThinWalls(const Plan& plan);

    [[nodiscard]] std::vector<ExactPlane> middles() const;

    /// The middle plane of a wall that stands across a face, if any does.
    [[nodiscard]] std::optional<ExactPlane> cut_for(const Winding& face) const;
    /// Whether a point is inside any wall. See-through walls count only with `even_unseen`.
    [[nodiscard]] bool hold(vec3 point, bool even_unseen) const;
    [[nodiscard]] bool may_touch(const Box& box) const { return !index_.touching(box).empty(); }

private:
    /// One wall, in the world's space.
    struct Wall {
        std::vector<ExactPlane> sides;
        /// The plane midway between its two large sides. A see-through wall has none, since it
        /// would not hide the sharp edge in the light.
        std::optional<ExactPlane> middle;
    };

    std::vector<Wall> walls_;
    BoxIndex index_{std::span<const Box>()};
};

}  // namespace leafcast::compiler
