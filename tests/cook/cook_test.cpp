#include "leafcast/cook/plane_table.h"
#include "leafcast/formats/bsp_skeleton.h"
#include "leafcast/inspect/leaves.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

TEST(PlaneTable, SharesNormalsAndStartsWithTheAxes) {
    const vec3 slope(0.6F, 0.8F, 0);
    const std::vector<Plane> planes{
        {slope, 1}, {{-0.0F, 0, 1}, 2}, {slope, 3}, {{0, -1, 0}, 4}, {{0, 0.6F, 0.8F}, 5}};
    PlaneTable table(planes);
    for (const uint32_t index : {0U, 1U, 2U, 3U, 0U}) EXPECT_EQ(table.add(index), index);
    std::vector<uint32_t> normals;
    for (const PackedPlane plane : table.planes()) normals.push_back(plane.normal);
    EXPECT_THAT(normals, testing::ElementsAre(6, 2, 6, 4));
    EXPECT_EQ(table.normals().size(), 7U);
}

TEST(PlaneTable, HoldsMoreNormalsThanSixteenBitsCould) {
    std::vector<Plane> planes;
    planes.reserve(70'000);
    for (int i = 1; i <= 70'000; ++i) planes.push_back({{i, 1, 0}, 0});
    PlaneTable table(planes);
    for (uint32_t i = 0; i < planes.size(); ++i) table.add(i);
    EXPECT_EQ(table.normals()[table.planes().back().normal], vec3(70'000, 1, 0));
}

TEST(Cook, ShortBoxesHoldAMapFarBeyondSixteenBits) {
    const Box room{vec3(200'001), vec3(200'257)};
    const RunningLevel running(scene_of({.format = BspFormat::Bsp2, .room = {room}}));
    const Box box = running.level().box(running.level().nodes[0].box);
    EXPECT_TRUE(box.contains(room.min) && box.contains(room.max));
    EXPECT_LT(box.size().x, 300);
    EXPECT_FALSE(running.world().build_frame({room.center()}, 1).surfaces.empty());
}

TEST_F(Corpus, ASkeletonHasItsMapsLeavesAndVisibility) {
    for (const Path& map : maps()) {
        const Scene scene = scene_on_disk(map, kBare);
        const RunningLevel whole(scene);
        Warnings warnings;
        const Buffer skeleton = skeleton_of(read_file(map)).value();
        EXPECT_LT(skeleton.size(), read_file(map).size());
        const std::vector<std::byte> block = cook(tree_scene(skeleton, warnings).value());
        const Level bare = Level::in(block);
        for (const Camera& camera : cameras_in(scene, 5)) {
            const uint32_t leaf = whole.level().leaf_at(camera.eye);
            ASSERT_EQ(bare.leaf_at(camera.eye), leaf) << map;
            EXPECT_EQ(seen_from(bare, leaf), seen_from(whole.level(), leaf)) << map;
        }
    }
}

TEST_F(Corpus, TheWorldTakesHalfOfTheDreamcastPortsLayout) {
    int checked = 0;
    for (const Path& path : maps()) {
        const Scene scene = scene_on_disk(path);
        if (scene.game != Game::HalfLife || scene.faces.size() < 2000) continue;
        const size_t theirs = 8 * scene.planes.size() + 36 * scene.nodes.size() +
                              40 * scene.leaves.size() + 60 * scene.faces.size() + 65'536;
        EXPECT_LE(2 * world_bytes(RunningLevel(scene).level()), theirs) << path;
        ++checked;
    }
    EXPECT_GE(checked, 20);
}

}  // namespace
}  // namespace leafcast::test
