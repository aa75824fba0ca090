// What a Frame holds of one level's land.
#pragma once

#include "leafcast/level/level.h"
#include "leafcast/runtime/draw/draw_state.h"

namespace leafcast {

/// The levels that one frame may draw land from: the world's own, and its neighbours.
inline constexpr uint32_t kMostLevels = 4;

/// Whether a level is an open world, which gets a sky dome. A map has its own sky, and a model by
/// itself has none.
inline bool has_sky_dome(const Level& level) {
    return !level.land.empty() && level.nodes.empty();
}

struct LandPoint {
    vec3 position;  ///< in the world
    vec2 uv;
    Argb color;
};

/// A fragment at one detail, morphed or placed, and lit.
struct LandMesh {
    DrawState draw_state;
    Range points;    ///< in its LandFrame
    Range corners;   ///< in its LandFrame; they count from the mesh's first point
    bool two_sided;  ///< if not, triangles that face away must not be drawn
    bool clips;      ///< it may cross the near plane; if not, all of it is beyond
};

/// The visible meshes of one level's land, or of the sky dome.
struct LandFrame {
    const Level* level;
    /// The level's slot, below kMostLevels, which stays the same while that level is drawn. The
    /// World's own is 0.
    uint32_t slot;
    std::span<const LandMesh> solid;
    std::span<const LandMesh> translucent;  ///< the farthest first; before any translucent polygon
    std::span<const LandPoint> points;
    std::span<const uint16_t> corners;
    uint32_t edition = 0;  ///< changes when its slot is given to another level

    [[nodiscard]] Triangle triangle_at(const LandMesh& mesh, const uint16_t* corner) const {
        const auto vertex = [&](size_t i) {
            const LandPoint& point = points[mesh.points.first + corner[i]];
            return MeshVertex{point.position, point.uv, 1, rgba_of(point.color)};
        };
        return {vertex(0), vertex(1), vertex(2)};
    }

    /// Calls `visit(triangle)` for each of a mesh's triangles that is not back-facing. `source` is
    /// View::source().
    template <class Visit>
    void for_each_triangle(const LandMesh& mesh, vec4 source, Visit visit) const {
        for (uint32_t i = mesh.corners.first; i < mesh.corners.end(); i += 3) {
            const Triangle triangle = triangle_at(mesh, &corners[i]);
            if (mesh.two_sided || faces(triangle, source)) visit(triangle);
        }
    }
};

}  // namespace leafcast
