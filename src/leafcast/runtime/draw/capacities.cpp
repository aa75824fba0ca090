#include "leafcast/runtime/draw/capacities.h"

#include "leafcast/runtime/draw/beams.h"
#include "leafcast/runtime/draw/overlay.h"
#include "leafcast/runtime/draw/water_pieces.h"
#include "leafcast/runtime/state.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

constexpr uint32_t kMostPoints = 1U << 23;
constexpr uint32_t kMostMeshPoints = 1U << 21;
constexpr uint32_t kMostMeshes = 1U << 21;
/// Of all models' triangles; and again, of all brush entities' faces.
constexpr uint32_t kMostTranslucent = 1U << 19;
/// A sea of 16,384 units a side needs about this many.
constexpr float kMostWaterTriangles = 1 << 17;

/// It stops at `most`.
void add_up(uint32_t& sum, uint64_t more, uint32_t most) {
    sum = static_cast<uint32_t>(std::min<uint64_t>(sum + more, most));
}

/// A little over the true count: two for each cell of the grid, and more along the edges.
float water_triangles(const Level& level, uint32_t surface) {
    const Box box = box_of_surface(level, surface);
    const vec3 cells = floor(box.size() / level.settings->rules.water_grid);
    const float inner = cells.x * cells.y + cells.y * cells.z + cells.z * cells.x;
    return 2.5F * inner + 8 * (cells.x + cells.y + cells.z) + 8 +
           static_cast<float>(level.corners_of(surface).size());
}

/// Water is halved again and again, and both halves wait while their own are cut. Running out of
/// these points is what bounds that recursion.
uint32_t scratch_points_of(const Level& level) {
    size_t most = 0;
    // Of every surface: a damaged tree may name ones that no brush model lists.
    for (uint32_t surface = 0; surface < level.surface_count(); ++surface) {
        const size_t corners = level.corners_of(surface).size();
        if (corners > most && level.material_of(surface).kind == MaterialKind::Water)
            most = corners;
    }
    return most == 0 ? 0 : WaterPieces::kMostHalvings * (static_cast<uint32_t>(most) + 16);
}

/// Polygons that a frame makes anew, and their corners.
struct Polygons {
    uint32_t count = 0, corners = 0;
};

Polygons count_faces(const Level& level, Capacities& most) {
    Polygons made;
    float water = 0;
    const auto keys = static_cast<uint32_t>(FramePools::chain_keys(level.textures.size()));
    for (const BrushEntity& brush : level.brushes) {
        const Range surfaces = level.brush_models[brush.model].surfaces;
        const bool is_entity = &brush != &level.brushes[kWorld];
        most.surfaces += surfaces.count;
        most.batches += std::min(surfaces.count, keys);
        for (uint32_t surface = surfaces.first; surface < surfaces.end(); ++surface) {
            const std::span<const uint32_t> corners = level.corners_of(surface);
            if (corners.empty()) continue;
            const Material& material = level.material_of(surface);
            if (material.kind == MaterialKind::Water) {
                water += water_triangles(level, surface);
            } else if (is_entity || material.amount < 255) {
                add_up(made.count, 1, kMostTranslucent);
                add_up(made.corners, corners.size(), kMostPoints);
            }
        }
    }
    constexpr float kMostFiner = 1 << 15;
    const float finer = has_finer_water(level) ? std::min(3 * water, kMostFiner) : 0;
    const auto triangles = static_cast<uint32_t>(std::min(water, kMostWaterTriangles) + finer);
    return {made.count + triangles, made.corners + 3 * triangles};
}

/// For that many actors of one model, each with the largest choice of each body part.
void count_model(const Model& model, uint64_t actors, Capacities& most, uint32_t& triangles) {
    // A sprite is two polygons while it fades from frame to frame.
    if (model.settings.kind == ModelKind::Sprite)
        return add_up(triangles, 2 * actors, kMostTranslucent);
    add_up(most.meshes, actors * model.meshes.size(), kMostMeshes);
    for (const BodyPart& part : model.parts) {
        uint32_t points = 0;
        uint32_t corners = 0;
        for (const BodyShape& shape : model.shapes.subspan(part.shapes.first, part.shapes.count)) {
            uint32_t own = 0;
            for (const ModelMesh& mesh :
                 model.meshes.subspan(shape.meshes.first, shape.meshes.count))
                own += mesh.corners.count;
            points = std::max(points, shape.points.count);
            corners = std::max(corners, own);
        }
        add_up(most.mesh_points, actors * points, kMostMeshPoints);
        add_up(triangles, actors * (corners / 3), kMostTranslucent);
    }
}

/// Returns how many polygons they may need.
uint32_t count_actors(const Level& level, Capacities& most) {
    // With no heap to count each model's actors in, they are counted for some models at a time.
    constexpr uint32_t kAtATime = 256;
    std::array<uint32_t, kAtATime> actors{};
    uint32_t triangles = 0;
    for (uint32_t index = 0; index < level.models.size(); ++index) {
        if (index % kAtATime == 0) {
            actors.fill(0);
            for (const Actor& actor : level.actors) {
                if (actor.model - index < kAtATime) ++actors[actor.model - index];
            }
        }
        const Model model = level.model(index);
        const size_t bones = std::max(model.bones.size(), level.rig(index).joints.size());
        const auto sequences = static_cast<uint32_t>(model.sequences.size());
        most.bones = std::max(most.bones, static_cast<uint32_t>(bones));
        most.sequences =
            std::max(most.sequences, level.models[index].first_bounds + std::max(sequences, 1U));
        count_model(model, actors[index % kAtATime], most, triangles);
    }
    return triangles;
}

void hold_to(const Capacities& limit, Capacities& most) {
    for (const auto pool : {&Capacities::batches, &Capacities::facets, &Capacities::polygons,
                            &Capacities::points, &Capacities::meshes, &Capacities::mesh_points})
        most.*pool = std::min(most.*pool, limit.*pool);
}

}  // namespace

Capacities capacities_of(const Level& level) {
    constexpr uint32_t kSpareFacets = 256;
    // Sorting splits polygons, and each split stores both halves anew.
    constexpr uint32_t kPiecesAFacet = 4;
    constexpr uint32_t kPointsASplit = 10;
    // Its budget leaves few polygons to be split.
    constexpr uint32_t kConsolesSplits = 512;
    constexpr Capacities kConsoles{.surfaces = 0,
                                   .batches = 2048,
                                   .facets = 2048,
                                   .polygons = 2048 + kConsolesSplits,
                                   .points = 16384,
                                   .scratch_points = 0,
                                   .meshes = 1024,
                                   .mesh_points = 32768,
                                   .bones = 0,
                                   .sequences = 0};

    Capacities most{};
    const Polygons faces = count_faces(level, most);
    uint32_t loose = count_actors(level, most) + LevelState::kAddedDecalPieces +
                     Overlay::kMostPieces + most_particles_in(level);
    add_up(loose, level.decals.size(), kMostPoints);
    for (const Beam& beam : level.game_entities.beams)
        add_up(loose, most_triangles_of(beam), kMostTranslucent * 2);
    most.scratch_points = scratch_points_of(level);
    most.facets = faces.count + loose + kSpareFacets;
    most.polygons =
        level.is_for_console() ? most.facets + kConsolesSplits : kPiecesAFacet * most.facets;
    add_up(most.points,
           faces.corners + uint64_t{4} * loose +
               uint64_t{kPointsASplit} * (most.polygons - most.facets),
           kMostPoints);

    if (!level.is_for_console()) return most;
    const Capacities& stated = level.settings->stated_capacities;
    hold_to(kConsoles, most);
    if (stated.facets != 0) hold_to(stated, most);
    return most;
}

uint32_t most_particles_in(const Level& level) {
    constexpr uint32_t kShotsAtOnce = 4;
    uint32_t most = 0;
    for (const Emitter& emitter : level.game_entities.emitters)
        most += kShotsAtOnce * (emitter.style != Emitter::Style::Pieces ? emitter.count + 1
                                : emitter.burns                         ? kTrailPoints
                                                                        : 0);
    return std::min(most, level.is_for_console() ? 256U : 4096U);
}

}  // namespace leafcast
