// Rays and points against the drawing tree of one model, in that model's space.
#pragma once

#include "leafcast/level/level.h"

namespace leafcast {

inline Contents contents_at(const Level& level, vec3 point, uint32_t model = kWorld) {
    return level.leaves[level.leaf_at(point, model)].contents();
}

/// The bounding box of a surface's corners.
inline Box box_of_surface(const Level& level, uint32_t surface) {
    Box box;
    for (const uint32_t corner : level.corners_of(surface)) box.add(level.vertices[corner]);
    return box;
}

/// Whether a box reaches into a leaf whose contents are `wanted`. Like a compiled hull, it may
/// report a touch a little early at a slanted edge.
bool box_reaches(const Level& level, const Box& box, uint32_t model, bool (*wanted)(Contents));

/// Whether a point in the world is in a brush of water, slime or lava.
bool is_in_liquid_of(const Level& level, const BrushEntity& brush, vec3 point);

// The games put a point that is in a plane behind it when they draw, and in front when they move.
constexpr bool is_behind(const Node& /*node*/, float height) {
    return height <= 0;
}
constexpr bool is_behind(const ClipNode& /*node*/, float height) {
    return height < 0;
}

/// Walks a segment through a BSP tree, from the fraction `start` of its length to `end`. It calls
/// `in_leaf(leaf, fraction)` as it enters each leaf and `at_node(node, fraction)` as it crosses
/// each plane, and stops with true as soon as either returns true. The leaves at 0 and 1 are
/// exactly those that hold `from` and `to`, with no rounding error.
template <class TreeNode, class InLeaf, class AtNode>
bool walk_ray(const Level& level, std::span<const TreeNode> nodes, Child child, vec3 from, vec3 to,
              float start, float end, InLeaf&& in_leaf, AtNode&& at_node) {
    while (!is_leaf(child)) {
        const TreeNode& node = nodes[node_of(child)];
        const float first = level.height_over(node.plane, vec4(from, 1));
        const float last = level.height_over(node.plane, vec4(to, 1));
        bool behind = is_behind(node, last);
        if (is_behind(node, first) != behind) {
            const float crossing = first / (first - last);
            if (crossing >= end && end < 1) {
                behind = !behind;
            } else if (crossing > start || start == 0) {
                if (walk_ray(level, nodes, node.children[behind ? 0 : 1], from, to, start, crossing,
                             in_leaf, at_node) ||
                    at_node(node, crossing)) {
                    return true;
                }
                start = crossing;
            }
        }
        child = node.children[behind ? 1 : 0];
    }
    return in_leaf(leaf_of(child), start);
}

/// Whether the model-space box `own`, once placed, overlaps the world-space `region`. It is fastest
/// for the usual brush, which is unrotated and far off.
[[gnu::always_inline]] inline bool reaches_into(const Transform& placement, const Box& own,
                                                const Box& region) {
    if (placement.is_turned()) [[unlikely]]
        return region.overlaps(placement.to_world(own));
    return own.min.x + placement.origin.x <= region.max.x &&
           region.min.x <= own.max.x + placement.origin.x &&
           region.overlaps(own.moved(placement.origin));
}

/// Calls `visit(index, from, to)` for each brush whose faces a segment may meet, with the ends in
/// that brush's space.
template <class Visit>
void for_each_brush_along(const Level& level, std::span<const BrushEntity> brushes, vec3 from,
                          vec3 to, Visit visit) {
    const Box ray{min(from, to), max(from, to)};
    for (uint32_t i = 0; i < brushes.size(); ++i) {
        const Transform& placement = brushes[i].placement;
        if (reaches_into(placement, level.brush_models[brushes[i].model].bounds, ray))
            visit(i, placement.to_model(from), placement.to_model(to));
    }
}

/// The result of trace().
struct Trace {
    float fraction = 1;                   ///< the share of the segment at which it stopped
    Contents contents = Contents::Empty;  ///< Solid or Sky if it stopped
    const Node* node = nullptr;           ///< the node that stopped it; null if it began in solid

    [[nodiscard]] bool stopped() const { return contents != Contents::Empty; }
};

/// Follows a ray up to the first solid or sky. Liquids do not stop it.
Trace trace(const Level& level, vec3 from, vec3 to, uint32_t model = kWorld);

/// The surface on a node that contains a point of the node's plane, or kNone. Water is ignored. Of
/// two surfaces back to back, it takes the one that faces against `way`.
uint32_t surface_at(const Level& level, const Node& node, vec3 point, vec3 way);

/// Whether a ray through the world ends on the sky.
bool reaches_sky(const Level& level, vec3 from, vec3 direction);

/// The surface that a segment meets, or kNone, and the share of the segment before it.
struct SurfaceHit {
    float fraction = 1;
    uint32_t surface = kNone;
};

/// The first surface along a segment, even from inside solid. Water is ignored.
SurfaceHit first_surface(const Level& level, vec3 from, vec3 to, uint32_t model = kWorld);

/// The first surface that faces `from`, even of water: what an eye there would see.
SurfaceHit first_seen_surface(const Level& level, vec3 from, vec3 to, uint32_t model = kWorld);

}  // namespace leafcast
