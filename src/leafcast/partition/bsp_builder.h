// The one builder of BSP trees. It allocates: link leafcast::partition.
#pragma once

#include <array>

#include "leafcast/core/indices.h"
#include "leafcast/partition/winding.h"

namespace leafcast {

/// How a node's plane is chosen.
enum class Splitter {
    FewestSplits,  ///< a polygon's, which cuts the fewest others
    Balanced,      ///< a polygon's, which leaves about as many on each side
    Axial,         ///< any across an axis: a kd-tree. Slanted polygons end in leaves
};

/// Where a polygon goes once its plane has been used.
enum class Keep {
    OnNodes,
    InLeaves,  ///< on down the side that it faces, and is cut by whatever else splits that
};

struct BspOptions {
    Splitter splitter = Splitter::FewestSplits;
    Keep keep = Keep::OnNodes;
    /// Above 0, for Axial and InLeaves: a cell is halved until it has no more polygons than this,
    /// whatever their own planes.
    size_t leaf_size = 0;
};

struct BspPolygon {
    Winding winding;
    ExactPlane plane;
    uint32_t source;  ///< the caller's own number, which each piece keeps
    /// It splits a cell only when none of a lower level is left there. Above 0, it is detail.
    uint8_t detail_level = 0;
};

struct BspTree {
    struct Node {
        ExactPlane plane;               ///< upright
        std::array<Child, 2> children;  ///< front, back
        std::vector<BspPolygon> polygons{};
        bool is_detail = false;  ///< and so is every node below it
    };

    Child root = ~0;
    std::vector<Node> nodes;  ///< each before its children
    /// The polygons of each. Leaf 0 is a leaf like any other.
    std::vector<std::vector<BspPolygon>> leaves;
    size_t splits = 0;
    /// At limits::kTreeDepth, cells become leaves whatever they hold.
    uint32_t depth = 0;

    [[nodiscard]] uint32_t leaf_at(dvec3 point) const;
};

BspTree build_bsp(std::vector<BspPolygon> polygons, const BspOptions& options = {});

/// Cuts a winding into the cells below `child`, and calls `visit(cell, piece)` for each. A piece
/// within `thickness` of a plane goes to the side that it is `facing`. A cell is a leaf or, if
/// `past_detail` is not set, the first node of detail.
template <class Visit>
void push_down(const BspTree& tree, Child child, Winding winding, dvec3 facing, double thickness,
               bool past_detail, Visit&& visit) {
    while (!is_leaf(child)) {
        const BspTree::Node& node = tree.nodes[node_of(child)];
        if (node.is_detail && !past_detail) break;
        Side side = side_of(winding, node.plane, thickness);
        if (side == Side::On) side = dot(facing, node.plane.normal) > 0 ? Side::Front : Side::Back;
        if (side == Side::Both) {
            auto [front, back] = halves_of(winding, node.plane, thickness);
            push_down(tree, node.children[0], std::move(front), facing, thickness, past_detail,
                      visit);
            winding = std::move(back);
        }
        child = node.children[side == Side::Front ? 0 : 1];
    }
    visit(child, std::move(winding));
}

}  // namespace leafcast
