#pragma once

#include "leafcast/runtime/draw/clusters.h"
#include "leafcast/runtime/draw/decals.h"
#include "leafcast/runtime/draw/frame_pools.h"
#include "leafcast/runtime/draw/visibility.h"

namespace leafcast {

/// The world's texture chains as they were last chosen, for the kinds of Culling that keep them.
/// They lie at the start of the pools.
struct KeptWorld {
    KeptWorld(const Level& level, Arena& arena) : lively(arena, level.nodes.size()) {}

    uint32_t leaf = kNone;  ///< the leaf they were chosen for; kNone to choose them again
    uint32_t leaves = 0;
    Kept counts;
    Bits lively;  ///< nodes with water or decals on or below them, which each frame makes anew
};

/// Walks the trees of the world and of the brushes in view, and files each surface that faces the
/// eye in the pools: under its texture chain, or as polygons.
class Collector {
public:
    /// `frame` must already have its level, view, time and brushes.
    Collector(const Frame& frame, const Visibility& visibility, const Decals& decals,
              std::optional<float> roof_cut, FramePools& pools);

    /// Collects the world from front to back, and then the brush entities.
    void collect();
    /// The same, with the world's surfaces only roughly from front to back.
    void collect(Clusters& clusters);
    /// The same, with the world's chains from `kept` if they were chosen for this `leaf`.
    void collect(KeptWorld& kept, uint32_t leaf);

private:
    bool keep_world(Child child, KeptWorld& kept);
    void walk_lively(Child child, Frustum::Sides sides, const KeptWorld& kept);
    void add_entities();
    void count_further_passes();
    [[nodiscard]] size_t near_side(const Node& node) const;
    [[nodiscard]] Batch batch_of(uint32_t surface) const;
    [[gnu::noinline]] bool add_unchained(uint32_t surface, const Batch& batch);
    void begin(uint32_t brush);
    void walk_world(Child child, Frustum::Sides sides);
    void walk_brush(Child child);
    void add_brush(uint32_t brush);
    [[gnu::always_inline]] inline bool rejects(const ShortBox& box, Frustum::Sides& sides) const;
    [[gnu::noinline]] bool is_walled_off(const Node& node, OccluderCache& occluder) const;
    [[nodiscard]] bool is_water_walled_off(uint32_t surface) const;

    [[nodiscard]] bool is_too_small(vec3 middle, float size) const;
    void add_group(Clusters& clusters, uint32_t group, Frustum::Sides sides);
    [[gnu::noinline]] void add_cluster(const Clusters& clusters, uint32_t cluster,
                                       float least_bulk);
    void mark_leaf(uint32_t leaf, Frustum::Sides sides);
    void add_marked(const Node& node, float eye_height);
    [[gnu::always_inline]] inline void add_if_facing(uint32_t surface, const Surface& record,
                                                     float eye_height);
    [[gnu::always_inline]] inline void add_facing(uint32_t surface, const Surface& record);
    /// Kept out of line: its scratch arrays must not be in every level of the walk's recursion.
    [[gnu::noinline]] void add_surface(uint32_t surface);
    /// Returns the batch, or kNone if there was no room.
    uint32_t add_to_chain(uint32_t surface, const Batch& batch);
    void add_polygon(uint32_t surface, const Batch& batch);
    void add_decal(const DecalPiece& piece, const Batch& wall);
    [[nodiscard]] static Box bounds_of(const BrushEntity& brush, const Box& part);
    [[nodiscard]] bool is_roof(uint32_t surface, float cut) const;

    const Frame& frame_;
    const Level& level_;
    const Visibility& visibility_;
    const Decals& decals_;
    std::optional<float> roof_cut_;
    FramePools& pools_;
    Frustum frustum_;
    Frustum tree_frustum_;  ///< the same, in the units of ShortBox

    // The tables that every surface passes through, cached so that each takes one load.
    const Surface* surfaces_;
    const Mapping* mappings_;
    const uint32_t* shortcuts_;
    Batch* batches_;
    Bits marked_;
    Bits decaled_;

    // These describe the brush that is being collected.
    uint32_t brush_ = 0;
    uint32_t first_batch_ = 0;
    uint8_t amount_ = 255;
    vec4 source_{0};  ///< the eye, in the brush's space
};

}  // namespace leafcast
