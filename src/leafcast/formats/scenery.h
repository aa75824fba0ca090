// What stands still in an open world, before it is baked.
#pragma once

#include <array>
#include <vector>

#include "leafcast/level/rig.h"

namespace leafcast {

template <class T>
using Vector = std::vector<T>;

/// Clockwise from the front.
using TriangleCorners = std::array<uint32_t, 3>;

/// Triangles of one skin.
struct MeshPart {
    uint32_t skin_slot = 0;
    std::vector<RigPoint> points{};
    std::vector<TriangleCorners> triangles{};
    bool two_sided = false;
    bool is_outline = false;
    bool is_solid = true;

    [[nodiscard]] std::array<vec3, 3> points_of(const TriangleCorners& corners) const {
        return {points[corners[0]].position, points[corners[1]].position,
                points[corners[2]].position};
    }

    void turn_over() {
        for (TriangleCorners& corners : triangles) std::swap(corners[1], corners[2]);
    }
};

struct SceneryPlacing {
    uint32_t mesh;
    Transform placement;  ///< it may scale, shear and mirror
    bool is_backdrop = false;
};

struct Scenery {
    bool is_world = false;  ///< even if nothing stands still in it
    std::vector<std::vector<MeshPart>> meshes;
    std::vector<SceneryPlacing> placings;
    float view_distance = 0;  ///< as in LandSettings
    float hour = 10;
};

}  // namespace leafcast
