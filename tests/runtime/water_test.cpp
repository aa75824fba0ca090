#include <cmath>
#include <numbers>

#include "areas.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

const Camera kFromAbove{{0, 0, 127}, {90, 0, 0}, 120};

double stepped_sine(double steps) {
    return std::sin(std::trunc(steps) * 2 * std::numbers::pi / 256);
}

TestMap pool(const std::string& worldspawn = "") {
    return {
        .textures = {{"wall"}, {"!water"}}, .divider = {{2, 0, -3, 1}}, .worldspawn = worldspawn};
}

TEST(Water, IsCutAtMultiplesOf64AndSwaysAtItsVertices) {
    const RunningLevel running(scene_of(pool()));
    running.world().set_time(1.25F);
    const Frame& frame = running.world().build_frame(kFromAbove, 1);
    ASSERT_EQ(frame.solid_polygons.size(), 4U * 4);
    const auto sway = [](double x) {
        return 4 * stepped_sine((x / 8 + 1.25) * 128 / std::numbers::pi);
    };
    for (const Polygon& cell : frame.solid_polygons) {
        const Facet& facet = frame.facets[cell.facet];
        EXPECT_FALSE(facet.draw_state.lit);
        EXPECT_EQ(cell.points.count, 4U);
        for (const vec3 point : frame.points_of(cell)) {
            EXPECT_EQ(mod(point, 64.0F), vec3(0));
            EXPECT_NEAR(facet.texture.at(point).x, (point.x + sway(point.y)) / 64, 1e-4);
            EXPECT_NEAR(facet.texture.at(point).y, (point.y + sway(point.x)) / 64, 1e-4);
        }
    }
}

TEST(Water, WavesRiseTowardTheEye) {
    const RunningLevel running(scene_of(pool("WaveHeight 4")));
    running.world().set_time(2);
    const auto wave = [](double step) { return 4 * stepped_sine(step) + 8; };
    for (const float side : {1.0F, -1.0F}) {
        const Frame& frame =
            running.world().build_frame({kFromAbove.eye * side, kFromAbove.angles * side, 120}, 1);
        ASSERT_FALSE(frame.points.empty());
        for (const vec3 point : frame.points) {
            EXPECT_NEAR(
                point.z,
                side * 0.5 *
                    (wave(320 + point.x + point.y) + 0.8 * wave(342 + 5 * point.x - point.y)),
                1e-3);
        }
    }
}

TEST(Water, AnEntityShowsOnlyItsTopFromBothSides) {
    TestMap map{.textures = {{"wall"}, {"!water"}}};
    const RunningLevel running(
        scene_of(map.add({{{32, -16, -16}, {64, 16, 16}}, 1}, "func_water")));
    for (const float height : {40.0F, -40.0F}) {
        const Frame& frame = running.world().build_frame({{-40, 0, height}}, 1);
        ASSERT_FALSE(frame.points.empty());
        for (const vec3 point : frame.points) EXPECT_EQ(point.z, 16);
    }
}

TEST(Water, ASeaTooLargeForThePoolsIsStillDrawnWhole) {
    TestMap map = pool();
    map.format = BspFormat::Bsp2;
    map.room = {{{-100'000, -100'000, -64}, {100'000, 100'000, 200'000}}, 0, {}};
    const RunningLevel running(scene_of(map));
    const Frame& frame = running.world().build_frame({{0, 0, 150'000}, {90, 0, 0}}, 1);
    EXPECT_GT(frame.shortfall, 0U);
    EXPECT_NEAR(total_area(frame, frame.solid_polygons) / 4e10, 1, 1e-4);
}

}  // namespace
}  // namespace leafcast::test
