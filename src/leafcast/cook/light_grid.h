#pragma once

#include <array>

#include "leafcast/base/bytes.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// A grid of ambient cubes, for lighting things that have no lightmap. Each cell holds the light
/// that is seen from its centre along the six axis directions.
struct LightGrid {
    vec3 origin{0};       ///< the low corner of the first cell
    glm::uvec3 cells{0};  ///< the number of cells along each axis
    float cell_size = 0;  ///< the side of a cell, in units
    /// One buffer for each of +X, -X, +Y, -Y, +Z and -Z. Each has three bytes, RGB, for every cell,
    /// in rows along X and slices along Z.
    std::array<Buffer, 6> sides;

    /// The cell's number. Its colour starts at three times this in each of `sides`.
    [[nodiscard]] size_t index_of(glm::uvec3 cell) const {
        return (size_t{cell.z} * cells.y + cell.y) * cells.x + cell.x;
    }
    /// Where the cell's rays start. That is a little off its centre, which often lies exactly in a
    /// plane of the BSP tree.
    [[nodiscard]] vec3 sample_point(glm::uvec3 cell) const {
        return origin + (vec3(cell) + 0.5F) * cell_size + vec3(0.013F, 0.031F, 0.022F);
    }
};

/// Bakes a grid that covers the world's bounds and one cell more all round.
///
/// Each side of a cell holds the nearest luxel, in the first light style, of the world's face that
/// it sees. A side that sees the sky holds 15% of the sun's colour. A cell in sunlight also gets
/// the sun's colour, on each side as far as that faces the sun. Solid cells within four of an open
/// one take the mean of their neighbours, so that filtering does not fade to black at walls.
///
/// A map with no light gives a grid of no cells.
Result<LightGrid> bake_light_grid(const Level& level, float cell_size);

}  // namespace leafcast
