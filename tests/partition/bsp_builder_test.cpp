#include <gtest/gtest.h>

#include <random>

#include "leafcast/partition/box_index.h"
#include "leafcast/partition/portals.h"

namespace leafcast::test {
namespace {

/// Triangles, of which every third lies across an axis.
std::vector<BspPolygon> scattered_triangles() {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> part(-1, 1);
    const auto offset = [&] { return dvec3{part(random), part(random), part(random)}; };
    std::vector<BspPolygon> triangles;
    for (uint32_t i = 0; i < 90; ++i) {
        const dvec3 middle = 200.0 * offset();
        Winding corners{middle + 50.0 * offset(), middle + 50.0 * offset(),
                        middle + 50.0 * offset()};
        for (dvec3& corner : corners) corner.z = i % 3 == 0 ? middle.z : corner.z;
        const dvec3 normal = normalize(cross(corners[2] - corners[0], corners[1] - corners[0]));
        triangles.push_back({corners, {normal, dot(normal, corners[0])}, i});
    }
    return triangles;
}

/// Adds up the pieces below a child by their sources, and holds each to the walls of its cell.
void expect_in_place(const BspTree& tree, Child child, std::vector<ExactPlane> walls,
                     std::vector<double>& areas) {
    for (const BspPolygon& piece :
         is_leaf(child) ? tree.leaves[leaf_of(child)] : tree.nodes[node_of(child)].polygons) {
        areas[piece.source] += area_of(piece.winding);
        for (const dvec3& point : piece.winding) {
            for (const ExactPlane& wall : walls) ASSERT_GT(wall.height_of(point), -2 * kOnPlane);
            if (!is_leaf(child)) {
                ASSERT_NEAR(tree.nodes[node_of(child)].plane.height_of(point), 0, 2 * kOnPlane);
            }
        }
    }
    if (is_leaf(child)) return;
    const BspTree::Node& node = tree.nodes[node_of(child)];
    walls.push_back(node.plane);
    expect_in_place(tree, node.children[0], walls, areas);
    walls.back() = node.plane.flipped();
    expect_in_place(tree, node.children[1], walls, areas);
}

TEST(BspBuilder, EveryChoiceKeepsAllOfEachPolygonInItsCell) {
    const std::vector<BspPolygon> triangles = scattered_triangles();
    for (const Splitter splitter : {Splitter::FewestSplits, Splitter::Balanced, Splitter::Axial}) {
        for (const Keep keep : {Keep::OnNodes, Keep::InLeaves}) {
            const BspTree tree = build_bsp(triangles, {splitter, keep});
            std::vector<double> areas(triangles.size());
            expect_in_place(tree, tree.root, {}, areas);
            for (const BspPolygon& whole : triangles)
                EXPECT_NEAR(areas[whole.source], area_of(whole.winding), 1e-6);
            for (const BspTree::Node& node : tree.nodes) {
                EXPECT_TRUE(splitter != Splitter::Axial || node.plane.is_axial());
                EXPECT_TRUE(keep == Keep::OnNodes || node.polygons.empty());
            }
        }
    }
}

TEST(BspBuilder, EachSplitterIsBestAtItsOwnAim) {
    const BspTree fewest = build_bsp(scattered_triangles(), {Splitter::FewestSplits});
    const BspTree balanced = build_bsp(scattered_triangles(), {Splitter::Balanced});
    EXPECT_LT(fewest.splits, balanced.splits);
    EXPECT_LT(balanced.depth, fewest.depth);
}

TEST(BspBuilder, PortalsCloseEveryCellAndTheCellsFillTheBox) {
    const BspTree tree = build_bsp(scattered_triangles());
    std::vector<dvec3> outward(tree.leaves.size());
    double volume = 0;
    for (const Portal& portal : portals_of(tree, {vec3(-300), vec3(300)}, true)) {
        const double area = area_of(portal.winding);
        for (size_t side = 0; side < 2; ++side) {
            if (portal.cells[side] == kBeyond) continue;
            const double way = side == 0 ? -1 : 1;
            outward[leaf_of(portal.cells[side])] += way * area * portal.plane.normal;
            volume += way * area * portal.plane.distance / 3;
        }
    }
    for (const dvec3& sum : outward) EXPECT_LT(length(sum), 0.01);
    EXPECT_NEAR(volume, 600.0 * 600 * 600, 1);
}

TEST(BoxIndexing, ItFindsWhatTryingEachBoxFinds) {
    std::vector<Box> boxes;
    for (const BspPolygon& triangle : scattered_triangles()) {
        const BoxIndex index(boxes);
        const Box box = bounds_of(triangle.winding).grown(40);
        std::vector<uint32_t> wanted;
        for (uint32_t i = 0; i < boxes.size(); ++i) {
            if (boxes[i].overlaps(box)) wanted.push_back(i);
        }
        EXPECT_EQ(index.touching(box), wanted);
        boxes.push_back(box);
    }
}

}  // namespace
}  // namespace leafcast::test
