#include "leafcast/partition/portals.h"

namespace leafcast {
namespace {

/// Far less than kOnPlane, so that the thinnest cell that a tree can have still gets its portals.
constexpr double kPortalThickness = 1e-6;

struct PortalFinder {
    const BspTree& tree;
    bool past_detail;
    double reach;
    std::vector<ExactPlane> walls{};  ///< of the cell being visited, facing out
    std::vector<Portal> portals{};

    [[nodiscard]] Winding section(const ExactPlane& plane) const {
        Winding winding = winding_on(plane, reach);
        // The nearest walls cut away the most.
        for (size_t i = walls.size(); i-- > 0;) keep_behind(winding, walls[i], kPortalThickness);
        return winding;
    }

    template <class Visit>
    void spread(Child child, Winding winding, dvec3 facing, Visit visit) const {
        if (winding.size() < 3) return;
        push_down(tree, child, std::move(winding), facing, kPortalThickness, past_detail, visit);
    }

    void visit(Child child) {
        if (is_leaf(child)) return;
        const BspTree::Node& node = tree.nodes[node_of(child)];
        if (node.is_detail && !past_detail) return;
        const ExactPlane& plane = node.plane;
        spread(node.children[0], section(plane), plane.normal, [&](Child front, Winding part) {
            spread(node.children[1], std::move(part), -plane.normal, [&](Child back, Winding both) {
                portals.push_back({std::move(both), plane, {front, back}});
            });
        });
        walls.push_back(plane.flipped());
        visit(node.children[0]);
        walls.back() = plane;
        visit(node.children[1]);
        walls.pop_back();
    }
};

}  // namespace

std::vector<Portal> portals_of(const BspTree& tree, const Box& box, bool past_detail) {
    PortalFinder finder{tree, past_detail, 2.0 * length(max(abs(box.min), abs(box.max)))};
    for (int axis = 0; axis < 3; ++axis) {
        finder.walls.push_back(ExactPlane::across(axis, box.max[axis]));
        finder.walls.push_back(ExactPlane::across(axis, box.min[axis]).flipped());
    }
    for (const ExactPlane& wall : finder.walls) {
        finder.spread(tree.root, finder.section(wall), -wall.normal, [&](Child cell, Winding part) {
            finder.portals.push_back({std::move(part), wall, {kBeyond, cell}});
        });
    }
    finder.visit(tree.root);
    return std::move(finder.portals);
}

}  // namespace leafcast
