#include "leafcast/compile/clusters.h"

#include <queue>

#include "leafcast/base/bytes.h"

namespace leafcast::compiler {
namespace {

/// Splits clusters that hold many polygons, by making the upper nodes of their detail structural.
void part_crowded(BspTree& tree) {
    constexpr size_t kMostPolygons = 40;
    std::vector<size_t> below(tree.nodes.size());
    for (size_t i = tree.nodes.size(); i-- > 0;) {
        below[i] = tree.nodes[i].polygons.size();
        for (const Child child : tree.nodes[i].children)
            below[i] += is_leaf(child) ? 0 : below[node_of(child)];
        if (below[i] > kMostPolygons) tree.nodes[i].is_detail = false;
    }
}

/// An open leaf that is a whole cluster.
struct Room {
    Box bounds;
    uint32_t node, side;  ///< its parent, and which child of that it is

    [[nodiscard]] float length() const { return bounds.size()[main_axis_of(bounds.size())]; }

    friend bool operator<(const Room& a, const Room& b) {
        return std::tuple(a.length(), a.node, a.side) < std::tuple(b.length(), b.node, b.side);
    }
};

}  // namespace

void part_large_clusters(Space& space, const Box& box) {
    constexpr float kShortest = 192;
    constexpr size_t kMostClusters = 1500;  // vis takes long enough beyond that
    constexpr size_t kMostLeaves = 8000;    // the games have room for 8,192
    BspTree& tree = space.tree;
    part_crowded(tree);
    std::priority_queue<Room> rooms;
    size_t clusters = 0;
    for (uint32_t node = 0; node < tree.nodes.size(); ++node) {
        for (uint32_t side = 0; side < 2 && !tree.nodes[node].is_detail; ++side) {
            const Child child = tree.nodes[node].children[side];
            if (!is_leaf(child)) {
                clusters += tree.nodes[node_of(child)].is_detail ? 1U : 0U;
            } else if (const Cell& cell = space.cells[leaf_of(child)];
                       is_open(cell.contents) && !cell.portals.empty()) {
                rooms.push({cell.bounds, node, side});
                ++clusters;
            }
        }
    }
    std::vector<Cell> cells = space.cells;
    const size_t most = std::min(clusters + clusters / 2, kMostClusters);
    for (; clusters < most && cells.size() < kMostLeaves && !rooms.empty() &&
           rooms.top().length() > kShortest;
         ++clusters) {
        const Room room = rooms.top();
        rooms.pop();
        const int axis = main_axis_of(room.bounds.size());
        // Off the grid, where no wall or entity is.
        const float middle = std::floor(room.bounds.center()[axis] / 8) * 8 + 3;
        Child& leaf = tree.nodes[room.node].children[room.side];
        const std::array<Child, 2> halves{leaf, ~static_cast<Child>(cells.size())};
        cells.push_back(Cell(cells[leaf_of(leaf)]));
        tree.leaves.emplace_back();
        leaf = static_cast<Child>(tree.nodes.size());
        for (uint32_t side = 0; side < 2; ++side) {
            Box half = room.bounds;
            (side == 0 ? half.min : half.max)[axis] = middle;
            rooms.push({half, size_of(tree.nodes), side});
        }
        tree.nodes.push_back({ExactPlane::across(axis, middle), halves});
    }
    if (cells.size() == space.cells.size()) return;
    space = Space(std::move(tree), box);
    for (size_t i = 0; i < cells.size(); ++i) {
        space.cells[i].contents = cells[i].contents;
        space.cells[i].is_sealed_off = cells[i].is_sealed_off;
    }
}

}  // namespace leafcast::compiler
