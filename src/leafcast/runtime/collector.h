#pragma once

#include "leafcast/runtime/decals.h"
#include "leafcast/runtime/frame_pools.h"
#include "leafcast/runtime/visibility.h"

namespace leafcast {

/// Walks the trees of the world and of the brushes in view, and files each surface that faces the
/// eye in the pools: under its texture chain, or as polygons.
class Collector {
public:
    /// `frame` has its level, view, time and brushes.
    Collector(const Frame& frame, const Visibility& visibility, const Decals& decals,
              std::optional<float> roof_cut, FramePools& pools);

    void collect();

private:
    void begin(uint32_t brush);
    void walk_world(Child child, Frustum::Sides sides);
    void walk_brush(Child child);
    void add_brush(uint32_t brush);
    void add_marked(const Node& node);
    /// Kept out of line: its scratch arrays must not be in every level of the walk's recursion.
    [[gnu::noinline]] void add_surface(uint32_t surface);
    void add_to_chain(uint32_t surface, const Batch& batch);
    void add_polygon(uint32_t surface, const Batch& batch);
    void add_decal(const DecalPiece& piece, const Batch& wall);
    [[nodiscard]] Box bounds_of(const Brush& brush) const;
    [[nodiscard]] bool faces_eye(const Surface& surface) const;
    [[nodiscard]] bool is_roof(uint32_t surface, float cut) const;
    [[nodiscard]] Paint paint_of(const Surface& surface, const Material& material) const;

    const Frame& frame_;
    const Level& level_;
    const Visibility& visibility_;
    const Decals& decals_;
    std::optional<float> roof_cut_;
    FramePools& pools_;
    Frustum frustum_;

    // Of the brush being collected.
    uint32_t brush_ = 0;
    uint32_t first_batch_ = 0;
    uint8_t amount_ = 255;
    vec4 source_{0};  ///< the eye, in its space
};

}  // namespace leafcast
