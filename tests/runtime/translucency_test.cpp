#include <random>

#include "areas.h"
#include "support/game.h"
#include "support/rays.h"

namespace leafcast::test {
namespace {

/// Checks that every ray meets the frame's translucent polygons from far to near, and returns how
/// many pairs that took in. Two additive ones may come either way.
int check_order(const Frame& frame, int rays_a_side) {
    const auto is_wavy = [&](const Facet& facet) {
        return facet.surface != kNone && frame.brushes[facet.owner].wave_height != 0;
    };
    int pairs = 0;
    for (const vec3 ray : rays_of(frame.view, rays_a_side)) {
        std::vector<std::pair<float, const Facet*>> hits;
        for (const Polygon& polygon : frame.translucent_polygons) {
            const Facet& facet = frame.facets[polygon.facet];
            const auto distance =
                hit(frame.points_of(polygon), facet.plane, frame.view.eye.origin, ray);
            if (!distance) continue;
            for (const auto& [earlier, under] : hits) {
                if (is_additive(under->draw_state.blend) && is_additive(facet.draw_state.blend))
                    continue;
                // Twin faces of wavy water cross each other, and are of one colour.
                if (facet.owner == under->owner && is_wavy(facet) && is_wavy(*under)) continue;
                EXPECT_LT(*distance, earlier + 1)
                    << "face " << facet.surface << " of brush " << facet.owner << " over face "
                    << under->surface << " of " << under->owner;
                ++pairs;
            }
            hits.emplace_back(*distance, &facet);
        }
    }
    return pairs;
}

TEST(Translucency, BoxesThatPierceEachOtherComeOutInTrueOrder) {
    std::mt19937 random(3);
    const auto within = [&](int reach) {
        const auto part = [&] {
            return static_cast<int>(random() % static_cast<unsigned>(2 * reach)) - reach;
        };
        return std::array{part(), part(), part()};
    };
    int pairs = 0;
    for (int round = 0; round < 50; ++round) {
        TestMap map{.divider = {{round % 3, 8}}};
        for (int i = 0; i < 5; ++i) {
            const auto [x, y, z] = within(30);
            const auto [pitch, yaw, roll] = within(180);
            map.add({{{-50, -30, -4}, {50, 30, 4}}}, "func_rotating",
                    formatted("origin {},{},{} angles {},{},{} rendermode {} renderamt 99", x, y, z,
                              pitch, yaw, roll, i == 0 ? 5 : 2));
        }
        const RunningLevel running(scene_of(map));
        const Frame& frame = running.world().build_frame({{-120, 0, 0}}, 1);
        EXPECT_EQ(frame.shortfall, 0U);
        pairs += check_order(frame, 16);
    }
    EXPECT_GT(pairs, 2000);
}

TEST(Translucency, SplittingLosesNothing) {
    TestMap map{.divider = {{1, 3}}};
    map.add({{{40, -30, -20}, {41, 30, 20}}}, "func_wall", "rendermode 2 renderamt 99")
        .add({{{60, -10, -10}, {61, 10, 10}}}, "func_wall", "rendermode 2 renderamt 99");
    const RunningLevel running(scene_of(map));
    const Frame& frame = running.world().build_frame({}, 1);
    EXPECT_EQ(frame.translucent_polygons.size(), 4U);  // each is cut by the world's plane
    EXPECT_NEAR(total_area(frame, frame.translucent_polygons), 60 * 40 + 20 * 20, 0.01);
}

TEST(Translucency, AFullPoolLeavesFacesUncutAndSaysSo) {
    TestMap map;
    for (int i = 0; i < 150; ++i) {
        map.add({{{-60, -60, -1}, {60, 60, 1}}, 0, {}}, "func_rotating",
                formatted("origin {},{},0 angles {},{},{} rendermode 2 renderamt 9", i % 7, i % 11,
                          17 * i, 29 * i, 41 * i));
    }
    const RunningLevel running(scene_of(map));
    const Frame& frame = running.world().build_frame({{-120, 0, 0}}, 1);
    EXPECT_GT(frame.shortfall, 0U);
    float whole = 0;
    for (const Facet& facet : frame.facets) whole += facet.surface % 6 >= 4 ? 120 * 120 : 120 * 2;
    EXPECT_NEAR(total_area(frame, frame.translucent_polygons) / whole, 1, 0.001);
}

TEST_F(Corpus, TranslucentFacesComeOutInTrueOrder) {
    int pairs = 0;
    for (const char* name : {"hhdeath/maps/hd_house.bsp", "hhdeath/maps/hd_shroom.bsp",
                             "teylo/maps/test_ro.bsp", "vampireslayer/maps/vs_revenant.bsp"}) {
        const Scene scene = scene_on_disk(corpus / name, kBare);
        const RunningLevel running(scene);
        SCOPED_TRACE(name);
        // Each camera looks closely at one of the translucent entities.
        std::vector<Box> targets;
        for (const BrushEntity& brush : scene.brushes) {
            if (is_translucent(brush.appearance.blend))
                targets.push_back(brush.placement.to_world(scene.brush_models[brush.model].bounds));
        }
        size_t turn = 0;
        for (Camera camera : cameras_in(scene, 300)) {
            const vec3 way = targets[turn++ % targets.size()].center() - camera.eye;
            camera.angles =
                degrees(vec3(-std::asin(normalize(way).z), std::atan2(way.y, way.x), 0));
            camera.fov = 20;
            const Frame& frame = running.world().build_frame(camera, 1);
            EXPECT_EQ(frame.shortfall, 0U);
            pairs += check_order(frame, 7);
        }
    }
    EXPECT_GT(pairs, 100);
}

}  // namespace
}  // namespace leafcast::test
