// Makes one surface of faces that meet in a plane, or gently.
#pragma once

#include "leafcast/compile/light/luxel_grid.h"

namespace leafcast::compiler {

/// An edge of two such faces.
struct Seam {
    struct End {
        uint32_t face;
        uint32_t from, to;  ///< among the map's corners; the two faces go opposite ways
    };
    std::array<End, 2> sides;
};

std::vector<Seam> seams_of(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids);

/// Gives the corners at the ends of a seam one normal between them.
void smooth_normals(const Bsp& bsp, std::span<const Seam> seams, std::span<LuxelGrid> luxel_grids);

/// Each face filters its own luxels, which need not lie where its neighbour's do. This changes them
/// as little as it can, until both give the same light all along each seam, except under a thin
/// wall.
void stitch(const Bsp& bsp, const ThinWalls& thin_walls, std::span<const Seam> seams,
            std::span<const LuxelGrid> luxel_grids, std::span<FaceLight> lights);

}  // namespace leafcast::compiler
