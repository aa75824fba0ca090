#include "leafcast/cook/land/trees.h"

#include <numeric>

#include "leafcast/cook/land/halves.h"
#include "leafcast/partition/bsp_builder.h"

namespace leafcast::baker {
namespace {

/// Orders the spheres so that each run of 8, of 64, of 512... lies close together.
void arrange(std::span<uint32_t> order, std::span<const Sphere> spheres) {
    if (order.size() <= DrawableTree::kChildren) return;
    size_t run = 1;
    while (run * DrawableTree::kChildren < order.size()) run *= DrawableTree::kChildren;
    const size_t half = (order.size() + run - 1) / run / 2 * run;
    Box box;
    for (const uint32_t item : order) box.add(spheres[item].centre);
    const int axis = main_axis_of(box.size());
    put_least_first(order, half, [&](uint32_t item) { return spheres[item].centre[axis]; });
    arrange(order.first(half), spheres);
    arrange(order.subspan(half), spheres);
}

struct Solid {
    SolidTriangle triangle;
    Box box;
};

Child add_bsp(std::span<const Solid> solids, LandTables<Vector>& land) {
    constexpr size_t kLeafSize = 16;
    std::vector<BspPolygon> polygons;
    polygons.reserve(solids.size());
    for (const Solid& solid : solids) {
        const auto [a, b, c] = land.points_of(solid.triangle);
        // Its plane only decides which side of a node it goes to, if it lies in the node's.
        polygons.push_back({{a, b, c}, {dvec3(1), 0}, std::bit_cast<uint32_t>(solid.triangle)});
    }
    const BspTree tree =
        build_bsp(std::move(polygons), {Splitter::Axial, Keep::InLeaves, kLeafSize});
    const auto nodes = static_cast<Child>(land.solid_nodes.size());
    const auto leaves = static_cast<Child>(land.solid_leaves.size());
    const auto moved = [&](Child child) { return is_leaf(child) ? child - leaves : child + nodes; };
    for (const BspTree::Node& node : tree.nodes) {
        land.solid_nodes.push_back({static_cast<uint32_t>(node.plane.axis()),
                                    static_cast<float>(node.plane.distance),
                                    {moved(node.children[0]), moved(node.children[1])}});
    }
    for (const std::vector<BspPolygon>& pieces : tree.leaves) {
        land.solid_leaves.push_back({size_of(land.solid_triangles), size_of(pieces)});
        for (const BspPolygon& piece : pieces)
            land.solid_triangles.push_back(std::bit_cast<SolidTriangle>(piece.source));
    }
    return moved(tree.root);
}

/// The BSP builder takes some 400 bytes a triangle. So a large land is first halved by its
/// triangles' boxes, until each part's work fits the processor's caches.
Child add_by_halves(std::vector<Solid> solids, LandTables<Vector>& land) {
    constexpr size_t kMostAtOnce = 4096;
    if (solids.size() <= kMostAtOnce) return add_bsp(solids, land);
    Box centres;
    for (const Solid& solid : solids) centres.add(solid.box.center());
    const int axis = main_axis_of(centres.size());
    const float middle = centres.center()[axis];
    std::array<std::vector<Solid>, 2> sides;
    for (const Solid& solid : solids) {
        if (solid.box.max[axis] >= middle) sides[0].push_back(solid);
        if (solid.box.min[axis] <= middle) sides[1].push_back(solid);
    }
    // Triangles that lie across the middle go to both sides uncut, which pays only while they are
    // few.
    const size_t across = sides[0].size() + sides[1].size() - solids.size();
    if (across > std::min(sides[0].size(), sides[1].size()) / 4) return add_bsp(solids, land);
    solids = {};
    const size_t node = land.solid_nodes.size();
    land.solid_nodes.push_back({static_cast<uint32_t>(axis), middle, {}});
    for (size_t side = 0; side < sides.size(); ++side) {
        const Child child = add_by_halves(std::move(sides[side]), land);
        land.solid_nodes[node].children[side] = child;
    }
    return static_cast<Child>(node);
}

}  // namespace

std::vector<uint32_t> add_drawable_trees(TreeKind kind, std::span<const Sphere> spheres,
                                         uint32_t first_item, LandTables<Vector>& land) {
    std::vector<uint32_t> order(spheres.size());
    std::iota(order.begin(), order.end(), 0);
    arrange(order, spheres);
    for (uint32_t first = 0; first < order.size(); first += DrawableTree::kMostItems) {
        const DrawableTree tree{
            kind,
            {first_item + first, std::min(size_of(order) - first, DrawableTree::kMostItems)},
            size_of(land.spheres)};
        for (const uint32_t item : std::span(order).subspan(first, tree.items.count))
            land.spheres.push_back(spheres[item]);
        land.spheres.resize(tree.first_sphere + tree.sphere_count());
        tree.fit(std::span(land.spheres).subspan(tree.first_sphere));
        land.trees.push_back(tree);
    }
    return order;
}

Child add_solid_tree(std::span<const Range> fragments, LandTables<Vector>& land) {
    std::vector<Solid> solids;
    for (const Range run : fragments) {
        for (uint32_t index = run.first; index < run.end(); ++index) {
            const Fragment& fragment = land.fragments[index];
            for (uint32_t i = 0;
                 i < fragment.triangles.back() && land.coats[fragment.coat].is_solid; ++i) {
                const SolidTriangle triangle{index & 0x7ffff, i & 0x1fff};
                solids.push_back({triangle, Box::around(land.points_of(triangle))});
            }
        }
    }
    return add_by_halves(std::move(solids), land);
}

}  // namespace leafcast::baker
