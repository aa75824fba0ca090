#include "leafcast/cook/capacities.h"

#include <algorithm>

#include "leafcast/runtime/frame_pools.h"

namespace leafcast {
namespace {

/// A sea of 16,384 units a side needs about this many.
constexpr double kMostWaterTriangles = 1 << 17;

/// A little over the true count: two for each cell of the grid, and more along the edges.
double water_triangles(const Scene& scene, const SceneFace& face) {
    const glm::dvec3 cells = floor(scene.bounds_of(face).size() / scene.rules.water_grid);
    const double inner = cells.x * cells.y + cells.y * cells.z + cells.z * cells.x;
    return 2.5 * inner + 8 * (cells.x + cells.y + cells.z) + 8 + face.corners.count;
}

}  // namespace

Capacities capacities_for(const Scene& scene) {
    Capacities most{};
    double water = 0;
    uint32_t water_corners = 0;
    uint64_t translucent_corners = 0;
    const auto count = [&](const BspModel& model, bool translucent) {
        most.surfaces += model.faces.count;
        most.batches +=
            std::min(model.faces.count,
                     static_cast<uint32_t>(FramePools::chain_keys(scene.textures.size())));
        for (const SceneFace& face : scene.faces_of(model)) {
            if (face.hidden) continue;
            if (scene.material_of(face).kind == MaterialKind::Water) {
                water += water_triangles(scene, face);
                water_corners = std::max(water_corners, face.corners.count);
            } else if (translucent) {
                ++most.facets;
                translucent_corners += face.corners.count;
            }
        }
    };
    count(scene.models[0], false);
    for (const SceneBrush& brush : scene.brushes) {
        count(scene.models[brush.model], is_translucent(brush.appearance.blend));
    }

    // Sorting splits polygons, and each split stores both halves anew.
    constexpr uint32_t kSpare = 256;
    constexpr uint32_t kPiecesAFacet = 4;
    constexpr uint32_t kPointsASplit = 10;
    constexpr uint64_t kMostPoints = 1 << 23;
    const auto triangles = static_cast<uint32_t>(std::min(water, kMostWaterTriangles));
    most.facets += triangles + kSpare;
    most.polygons = kPiecesAFacet * most.facets;
    most.points =
        static_cast<uint32_t>(std::min(translucent_corners + uint64_t{3} * triangles +
                                           uint64_t{kPointsASplit} * (most.polygons - most.facets),
                                       kMostPoints));
    // Water is halved again and again, and each half waits while its own halves are cut.
    constexpr uint32_t kHalvings = 32;
    most.scratch_points = water_corners == 0 ? 0 : kHalvings * (water_corners + 8);
    return most;
}

}  // namespace leafcast
