#include "leafcast/cook/capacities.h"

#include <algorithm>

#include "leafcast/runtime/decals.h"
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

/// With the largest choice of each body part.
uint32_t most_triangles(const FigureTables<Vector>& figure) {
    uint32_t sum = figure.settings.kind == FigureKind::Sprite ? 2 : 0;
    for (const BodyPart& part : figure.parts) {
        uint32_t most = 0;
        for (const BodyShape& shape :
             std::span(figure.shapes).subspan(part.shapes.first, part.shapes.count)) {
            uint32_t corners = 0;
            for (const FigureMesh& mesh :
                 std::span(figure.meshes).subspan(shape.meshes.first, shape.meshes.count))
                corners += mesh.corners.count;
            most = std::max(most, corners / 3);
        }
        sum += most;
    }
    return sum;
}

/// Returns how many of their triangles may be translucent.
uint32_t count_actors(const Scene& scene, Capacities& most) {
    constexpr uint32_t kMostTriangles = 1U << 20;
    constexpr uint32_t kMostTranslucent = 1U << 17;
    std::vector<uint32_t> triangles;
    for (const SceneFigure& figure : scene.figures) {
        triangles.push_back(most_triangles(figure.tables));
        most.sequences += bounds_slots(figure);
        most.bones = std::max(most.bones, size_of(figure.tables.bones));
        for (const BodyShape& shape : figure.tables.shapes)
            most.shape_points = std::max(most.shape_points, shape.points.count);
    }
    uint32_t translucent = 0;
    for (const Actor& actor : scene.actors) {
        const FigureTables<Vector>& figure = scene.figures[actor.figure].tables;
        most.triangles = std::min(most.triangles + triangles[actor.figure], kMostTriangles);
        most.meshes = std::min(most.meshes + size_of(figure.meshes) + 1, most.triangles);
        if (is_translucent(actor.appearance.blend) ||
            std::ranges::any_of(figure.skins, &Skin::additive)) {
            translucent = std::min(translucent + triangles[actor.figure], kMostTranslucent);
        }
    }
    return translucent;
}

}  // namespace

Capacities capacities_for(const Scene& scene, uint32_t decal_pieces) {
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

    const uint32_t loose = count_actors(scene, most) + decal_pieces + Decals::kAddedPieces;
    most.facets += loose;
    translucent_corners += uint64_t{4} * loose;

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
