#include "leafcast/inspect/occluders.h"

#include <random>

#include "leafcast/inspect/leaves.h"
#include "leafcast/runtime/trace.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

/// Far more walls than the defaults give.
constexpr OccluderOptions kEveryWall{.least_area = 1024, .boundary_margin = 0, .exclusion = 0};

TEST(Occluders, AreARoomsWallsAsTheOptionsChoose) {
    const RunningLevel running(scene_of({}));
    const auto count = [&](const OccluderOptions& options) {
        return occluders_of(running.level(), options).polygons.size();
    };
    EXPECT_EQ(count({}), 0U) << "nothing is behind them";
    EXPECT_EQ(count(kEveryWall), 6U);
    EXPECT_EQ(count({.boundary_margin = 0}), 4U);
    EXPECT_EQ(count({.boundary_margin = 0, .excluded_normal = {1, 1, 0}}), 2U);
    EXPECT_EQ(count({.boundary_margin = 0, .most = 3}), 3U);
    EXPECT_EQ(count({.least_area = 65537, .boundary_margin = 0}), 0U);
}

TEST(Occluders, JoinFacesAndLeaveDoorwaysAndWindowsOpen) {
    const RunningLevel running(scene_on_disk(sample_map(), kBare));
    const Occluders found = occluders_of(running.level(), kEveryWall);
    const auto is_hidden = [&](vec3 from, vec3 to) {
        return std::ranges::any_of(found.polygons,
                                   [&](const Patch& wall) { return crosses(wall, from, to); });
    };
    EXPECT_LT(3 * found.polygons.size(), found.faces);
    EXPECT_FALSE(is_hidden({0, 300, 80}, {0, 500, 80})) << "the door";
    EXPECT_FALSE(is_hidden({-470, 128, 60}, {-600, 128, 60})) << "the grate";
    EXPECT_TRUE(is_hidden({-470, -100, 60}, {-600, -100, 60}));
    EXPECT_EQ(count_overfilled(running.level(), found.polygons), 0U);
}

TEST_F(Corpus, NoOccluderLiesBetweenPointsThatSeeEachOther) {
    size_t clear_rays = 0;
    size_t walls = 0;
    for (const Path& map : maps()) {
        const Scene scene = scene_on_disk(map, kBare);
        const RunningLevel running(scene);
        const Level& level = running.level();
        const std::vector<Patch> polygons = occluders_of(level, kEveryWall).polygons;
        walls += polygons.size();
        // Short rays through each wall's own box, which is where its openings are.
        std::mt19937 random(1);
        std::uniform_real_distribution<float> part(0, 1);
        for (const Patch& wall : polygons) {
            const Box box = Box::around(wall.points);
            const auto any_point = [&] { return vec3{part(random), part(random), part(random)}; };
            for (int ray = 0; ray < 30; ++ray) {
                vec3 middle = box.min + box.size() * any_point();
                middle -= wall.plane.normal * wall.plane.height_of(middle);
                const vec3 way = (wall.plane.normal + any_point() - 0.5F) * 12.0F;
                if (trace(level, middle + way, middle - way).stopped()) continue;
                ++clear_rays;
                ASSERT_FALSE(crosses(wall, middle + way, middle - way))
                    << map << ' ' << middle.x << ' ' << middle.y << ' ' << middle.z;
            }
        }
    }
    EXPECT_GT(walls, 10'000U);
    EXPECT_GT(clear_rays, 10'000U);
}

TEST_F(Corpus, AHullsBoundaryHasNoCrackWhereItsPlanesNearlyAgree) {
    const Scene scene = scene_on_disk(corpus / "vampireslayer/maps/vs_castle.bsp", kBare);
    const RunningLevel running(scene);
    const Collision collision(running.level(), running.level().brushes);
    const std::vector<Patch> skin = boundary_of(running.level(), 0, Hull::Standing);
    // Along a round tower's wall, in steps far finer than a crack.
    for (int step = 0; step < 200; ++step) {
        const vec3 from(-1512 + 0.02F * static_cast<float>(step), 2292, 640);
        const vec3 to = from - vec3(0, 12, 0);
        ASSERT_TRUE(collision.sweep_at(0, Hull::Standing, from, to).hit());
        EXPECT_TRUE(std::ranges::any_of(skin, [&](const Patch& patch) {
            return crosses(patch, from, to);
        })) << step;
    }
}

TEST(Cells, FillAPoolAndAreTheLeavesThatItsBoxReaches) {
    TestMap map;
    map.divider = {.axis = 2, .at = -32, .contents_behind = -3};
    const RunningLevel running(scene_of(map));
    const auto cells = cells_of(running.level(), 0, is_liquid);
    ASSERT_EQ(cells.size(), 1U);
    EXPECT_EQ(cells[0].size(), 8U);
    const Box pool = Box::around(cells[0]);
    EXPECT_LT(distance(pool.min, vec3(-128)) + distance(pool.max, vec3(128, 128, -32)), 0.01F);
    EXPECT_THAT(leaves_in(running.level(), pool.grown(-1)), testing::ElementsAre(2));
    EXPECT_THAT(leaves_in(running.level(), pool.grown(1)), testing::ElementsAre(1, 2));
}

}  // namespace
}  // namespace leafcast::test
