#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/runtime/draw/capacities.h"
#include "leafcast/runtime/draw/frame_budget.h"
#include "leafcast/runtime/draw/visibility.h"
#include "leafcast/runtime/draw/water_pieces.h"
#include "leafcast/runtime/frame.h"

namespace leafcast {

/// The memory that a Frame points into, and the scratch memory for building one.
///
/// Every pool has room for the whole level at once, unless it is enormous or its
/// translucent faces cross each other very often. When one is full, faces are first left uncut
/// and then left out, the farthest first; Frame::shortfall counts both.
struct FramePools {
    FramePools(const Level& level, const Capacities& most, Arena& arena)
        : marked(arena, level.surface_count()),
          open_chains(arena.take<uint32_t>(chain_keys(level.textures.size()))),
          shortcuts(arena.take<uint32_t>(2 * level.materials.size())),
          pvs_caches(arena.take<PvsCache>(level.brushes.size())),
          occluders(level, arena),
          translucent_brushes(arena, level.brushes.size()),
          surfaces(arena, most.surfaces),
          chains(arena.take<uint32_t>(most.surfaces)),
          batches(arena, most.batches),
          facets(arena, most.facets),
          points(arena, most.points),
          water(level, most, arena),
          solid(arena, most.facets),
          unsorted(arena, most.polygons),
          links(arena.take<uint32_t>(most.polygons)),
          // Decals and beams join it without being sorted.
          sorted(arena, size_t{most.polygons} + most.facets),
          meshes(arena, most.meshes),
          mesh_points(arena, most.mesh_points),
          most_particles(most_particles_in(level)) {
        std::ranges::fill(open_chains, kNone);
        std::ranges::fill(pvs_caches, PvsCache());
    }

    /// Chains are kept apart by texture (or none) and by whether they are lit.
    static size_t chain_keys(size_t textures) { return 2 * (textures + 1); }

    /// A surface's index in `shortcuts`.
    static size_t shortcut_key(const Mapping* mappings, const Surface& surface) {
        return size_t{2} * mappings[surface.mapping].material + surface.lit;
    }

    void clear() {
        [](auto&... pools) { (pools.clear(), ...); }(translucent_brushes, surfaces, batches, facets,
                                                     points, solid, unsorted, sorted, meshes);
        water.begin_frame();
        marked.fill(false);
        std::ranges::fill(shortcuts, 0);
        shortfall = leaves = 0;
    }

    /// Returns the budget, after counting the surfaces, batches and polygons that are in the pools.
    FrameBudget& reckoned() {
        budget.work.set(Job::Surface, surfaces.size());
        budget.work.set(Job::Batch, batches.size());
        budget.work.set(Job::Polygon, facets.size());
        return budget;
    }

    /// Adds a polygon with a facet of its own to one of the lists, if there is room.
    void add_polygon(const Facet& facet, std::span<const vec3> corners, uint32_t order,
                     Pool<Polygon>& list) {
        if (!facets.has_room() || !list.has_room() || !points.has_room(corners.size())) {
            ++shortfall;
            return;
        }
        list.add(
            {{points.size(), static_cast<uint32_t>(corners.size())}, facets.add(facet), order});
        for (const vec3 corner : corners) points.add(corner);
    }

    /// The same for corners in a model's space.
    void add_polygon(const Facet& facet, std::span<const vec3> corners, const Transform& placement,
                     Pool<Polygon>& list) {
        const uint32_t first = points.size();
        add_polygon(facet, corners, kNone, list);
        for (vec3& point : points.used().subspan(first)) point = placement.to_world(point);
    }

    Bits marked;                      ///< surfaces of the leaves in view
    std::span<uint32_t> open_chains;  ///< each chain's latest batch, perhaps of an earlier frame
    /// By shortcut_key(): 1 + the batch that the last such surface joined, or 0.
    std::span<uint32_t> shortcuts;
    std::span<PvsCache> pvs_caches;  ///< one for each brush, kept from earlier frames
    TreeOccluders occluders;
    /// Water surfaces share these caches, by their index modulo the array's size.
    std::array<OccluderCache, 128> water_occluders{};
    Pool<uint32_t> translucent_brushes;
    Pool<VisibleSurface> surfaces;
    std::span<uint32_t> chains;
    Pool<Batch> batches;
    Pool<Facet> facets;
    Pool<vec3> points;
    WaterPieces water;
    Pool<Polygon> solid;
    Pool<Polygon> unsorted;     ///< translucent; each brush's from front to back
    std::span<uint32_t> links;  ///< one for each of `unsorted`, for the sort's linked lists
    Pool<Polygon> sorted;
    Pool<Mesh> meshes;
    Pool<MeshPoint> mesh_points;  ///< KeptPoses clears it
    FrameBudget budget;
    uint32_t most_particles;
    uint32_t shortfall = 0;
    uint32_t leaves = 0;
};

}  // namespace leafcast
