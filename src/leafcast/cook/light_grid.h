#pragma once

#include <array>

#include "leafcast/base/bytes.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// Ambient cubes: for each cell, the light that is seen from its centre along the six axes.
struct LightGrid {
    vec3 origin{0};  ///< the low corner of the first cell
    glm::uvec3 cells{0};
    float cell_size = 0;
    /// For +X, -X, +Y, -Y, +Z and -Z: RGB for each cell, in rows along X and slices along Z.
    std::array<Buffer, 6> sides;

    [[nodiscard]] size_t index_of(glm::uvec3 cell) const {
        return (size_t{cell.z} * cells.y + cell.y) * cells.x + cell.x;
    }
    /// Where its rays start: a hair off the centre, which often lies in a plane of the tree.
    [[nodiscard]] vec3 sample_point(glm::uvec3 cell) const {
        return origin + (vec3(cell) + 0.5F) * cell_size + vec3(0.013F, 0.031F, 0.022F);
    }
};

/// Covers the world's bounds and one cell more all round. A side holds the nearest sample of the
/// first style of the world's face that it sees. Toward the sky it holds 15% of the sun's colour;
/// and in sunlight, the sun's colour as far as the side faces it. Solid cells up to four from open
/// ones take the mean of their neighbours, so that filtering does not fade to black at walls.
///
/// A map with no light gives a grid of no cells.
Result<LightGrid> bake_light_grid(const Level& level, float cell_size);

}  // namespace leafcast
