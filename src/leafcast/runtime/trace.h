// Rays and points against the drawing tree of one model, in that model's space.
#pragma once

#include "leafcast/runtime/level.h"

namespace leafcast {

inline Contents contents_at(const Level& level, vec3 point, uint32_t model = 0) {
    return level.leaves[level.leaf_at(point, model)].contents();
}

constexpr bool stops_rays(Contents contents) {
    return contents == Contents::Solid || contents == Contents::Sky;
}

/// Takes `from + fraction * way` through a tree, for fractions from `start` to `end`. It calls
/// `in_leaf(leaf, fraction)` as the ray enters each leaf and `at_node(node, fraction)` as it
/// crosses each plane, and stops with true as soon as either returns true.
template <class InLeaf, class AtNode>
bool walk_ray(const Level& level, Child child, vec3 from, vec3 way, float start, float end,
              InLeaf&& in_leaf, AtNode&& at_node) {
    while (!is_leaf(child)) {
        const Node& node = level.nodes[node_of(child)];
        const float height = level.height_over(node.plane, vec4(from, 1));
        const float climb = level.height_over(node.plane, vec4(way, 0));
        const bool starts_behind = height + climb * start <= 0;
        const bool ends_behind = height + climb * end <= 0;
        if (starts_behind != ends_behind) {
            const float crossing = glm::clamp(-height / climb, start, end);
            if (walk_ray(level, node.children[starts_behind ? 1 : 0], from, way, start, crossing,
                         in_leaf, at_node) ||
                at_node(node, crossing)) {
                return true;
            }
            start = crossing;
        }
        child = node.children[ends_behind ? 1 : 0];
    }
    return in_leaf(leaf_of(child), start);
}

struct Trace {
    float fraction = 1;                   ///< of the way, at which it stopped
    Contents contents = Contents::Empty;  ///< Solid or Sky if it stopped
    const Node* node = nullptr;           ///< whose plane stopped it; none if it started inside

    [[nodiscard]] bool stopped() const { return contents != Contents::Empty; }
};

/// Up to the first solid or sky. Liquids do not stop it.
Trace trace(const Level& level, vec3 from, vec3 to, uint32_t model = 0);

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
SurfaceHit first_surface(const Level& level, vec3 from, vec3 to, uint32_t model = 0);

}  // namespace leafcast
