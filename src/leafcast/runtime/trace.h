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

/// Whether a box reaches into a leaf that is `wanted`. Like a compiled hull, it may say so a little
/// early at a slanted edge.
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

/// Takes a segment through a tree of `nodes`, from the fraction `start` of its way to `end`. It
/// calls `in_leaf(leaf, fraction)` as it enters each leaf and `at_node(node, fraction)` as it
/// crosses each plane, and stops with true as soon as either returns true. To the last bit, the
/// leaves at 0 and 1 are those that hold `from` and `to`.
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

/// Whether a box in a brush's space, once it is placed, overlaps one in the world. Most brushes are
/// not turned, and are far off.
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

struct Trace {
    float fraction = 1;                   ///< of the way, at which it stopped
    Contents contents = Contents::Empty;  ///< Solid or Sky if it stopped
    const Node* node = nullptr;           ///< whose plane stopped it; none if it started inside

    [[nodiscard]] bool stopped() const { return contents != Contents::Empty; }
};

/// Follows a ray up to the first solid or sky. Liquids do not stop it.
Trace trace(const Level& level, vec3 from, vec3 to, uint32_t model = kWorld);

/// Of the surfaces in a node's plane, the one that holds a point of it; or kNone. Water is passed
/// over, and of two back to back the one that faces against `way` is taken.
uint32_t surface_at(const Level& level, const Node& node, vec3 point, vec3 way);

/// Whether the world's ray ends on the sky.
bool reaches_sky(const Level& level, vec3 from, vec3 direction);

struct SurfaceHit {
    float fraction = 1;
    uint32_t surface = kNone;
};

/// The first surface on the way, even from inside solid. Water is passed over.
SurfaceHit first_surface(const Level& level, vec3 from, vec3 to, uint32_t model = kWorld);

/// The first surface that faces `from`, even of water: what an eye there would see.
SurfaceHit first_seen_surface(const Level& level, vec3 from, vec3 to, uint32_t model = kWorld);

}  // namespace leafcast
