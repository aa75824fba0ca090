#include "leafcast/cook/capacities.h"

#include <algorithm>

#include "leafcast/runtime/draw/decals.h"
#include "leafcast/runtime/draw/overlay.h"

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

/// Of `count(shape)`, with the largest choice of each body part.
template <class Count>
uint32_t most_of(const ModelTables<Vector>& model, Count count) {
    uint32_t sum = 0;
    for (const BodyPart& part : model.parts) {
        uint32_t most = 0;
        for (const BodyShape& shape :
             std::span(model.shapes).subspan(part.shapes.first, part.shapes.count))
            most = std::max(most, count(shape));
        sum += most;
    }
    return sum;
}

uint32_t triangles_in(const ModelTables<Vector>& model, const BodyShape& shape) {
    uint32_t corners = 0;
    for (const ModelMesh& mesh :
         std::span(model.meshes).subspan(shape.meshes.first, shape.meshes.count))
        corners += mesh.corners.count;
    return corners / 3;
}

/// Returns how many polygons they may need.
uint32_t count_actors(const Scene& scene, Capacities& most) {
    constexpr uint32_t kMostPoints = 1U << 21;
    constexpr uint32_t kMostMeshes = 1U << 21;
    constexpr uint32_t kMostTranslucent = 1U << 17;
    std::vector<uint32_t> triangles;
    std::vector<uint32_t> points;
    for (const SceneModel& model : scene.models) {
        const ModelTables<Vector>& tables = model.tables;
        triangles.push_back(
            most_of(tables, [&](const BodyShape& shape) { return triangles_in(tables, shape); }));
        points.push_back(
            most_of(tables, [](const BodyShape& shape) { return shape.points.count; }));
        most.sequences += bounds_slots(model);
        most.bones = std::max({most.bones, size_of(tables.bones), size_of(model.rig.joints)});
    }
    uint32_t polygons = 0;
    for (const Actor& actor : scene.actors) {
        const ModelTables<Vector>& model = scene.models[actor.model].tables;
        most.mesh_points = std::min(most.mesh_points + points[actor.model], kMostPoints);
        most.meshes = std::min(most.meshes + size_of(model.meshes), kMostMeshes);
        if (model.settings.kind == ModelKind::Sprite) {
            ++polygons;
        } else if (is_translucent(actor.appearance.blend) ||
                   std::ranges::any_of(model.skins, [&](const Skin& skin) {
                       return skin.additive || scene.materials[skin.material].amount < 255;
                   })) {
            polygons = std::min(polygons + triangles[actor.model], kMostTranslucent);
        }
    }
    return polygons;
}

}  // namespace

Capacities capacities_for(const Scene& scene, uint32_t decal_pieces) {
    Capacities most{};
    double water = 0;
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
            } else if (translucent) {
                ++most.facets;
                translucent_corners += face.corners.count;
            }
        }
    };
    count(scene.brush_models[0], false);
    for (const SceneBrush& brush : scene.brushes) {
        count(scene.brush_models[brush.model], is_translucent(brush.appearance.blend));
    }

    const uint32_t loose =
        count_actors(scene, most) + decal_pieces + Decals::kAddedPieces + Overlay::kMostPieces;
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
    // Of every face: a damaged tree may name ones that no model lists.
    for (const SceneFace& face : scene.faces) {
        if (!face.hidden && scene.material_of(face).kind == MaterialKind::Water)
            most.scratch_points =
                std::max(most.scratch_points, scratch_points_for(face.corners.count));
    }
    return most;
}

}  // namespace leafcast
