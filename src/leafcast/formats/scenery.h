// What stands still in an open world, before it is baked.
#pragma once

#include <array>
#include <vector>

#include "leafcast/level/rig.h"

namespace leafcast {

/// std::vector with one parameter, for sets of tables such as ModelTables<Vector>.
template <class T>
using Vector = std::vector<T>;

/// A triangle's indices in MeshPart::points, clockwise from the front.
using TriangleCorners = std::array<uint32_t, 3>;

/// The triangles of a mesh that share one skin.
struct MeshPart {
    uint32_t skin_slot = 0;
    std::vector<RigPoint> points{};
    std::vector<TriangleCorners> triangles{};
    bool two_sided = false;
    bool is_outline = false;  ///< it is the inside-out shell that draws another part's outline
    bool is_solid = true;     ///< it blocks movement and traces

    [[nodiscard]] std::array<vec3, 3> points_of(const TriangleCorners& corners) const {
        return {points[corners[0]].position, points[corners[1]].position,
                points[corners[2]].position};
    }

    /// Reverses the winding of every triangle. The normals stay as they are.
    void turn_over() {
        for (TriangleCorners& corners : triangles) std::swap(corners[1], corners[2]);
    }
};

/// One instance of a mesh in the world.
struct SceneryPlacing {
    uint32_t mesh;             ///< in Scenery::meshes
    Transform placement;       ///< it may scale, shear and mirror
    bool is_backdrop = false;  ///< distant scenery, which is drawn at any distance and is not solid
};

/// The static meshes of an open world and their instances, which bake_land() makes into land.
struct Scenery {
    bool is_world = false;  ///< there is an open world, even if nothing in it stands still
    std::vector<std::vector<MeshPart>> meshes;
    std::vector<SceneryPlacing> placings;
    /// In units. Fog thickens up to it, and nothing beyond it is drawn. 0 is for no limit.
    float view_distance = 0;
    float hour = 10;  ///< the time of day to start at
};

}  // namespace leafcast
