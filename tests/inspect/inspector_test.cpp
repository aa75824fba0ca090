#include "leafcast/inspect/inspector.h"

#include "support/pictures.h"

namespace leafcast::test {
namespace {

constexpr Rgba kBrick{200, 0, 0, 255};

TestMap red_room() {
    return {.textures = {{"wall", kBrick}}, .hulls = true};
}

double patch_area(const Patch& patch) {
    vec3 sum(0);
    for (size_t i = 2; i < patch.points.size(); ++i)
        sum += cross(patch.points[i - 1] - patch.points[0], patch.points[i] - patch.points[0]);
    return length(sum) / 2;
}

class Shown : public EachBackend {
protected:
    /// A picture 200 pixels a side. From the default camera, the far wall fills its middle half.
    static Image shown(TestMap map, const Show& show, Camera camera = {.eye = {-120, 0, 0}}) {
        const RunningLevel running(scene_of(map.add_point("info_target", "origin 0,-60,0")));
        Inspector inspector(running.world());
        const auto renderer = make_renderer(GetParam(), running.level(), {200, 200});
        renderer->draw(inspector.apply(running.world().build_frame(camera, 1), show, 200));
        return renderer->picture();
    }

    /// The columns at which one row of two pictures clearly differs.
    static std::vector<size_t> changed(const Image& a, const Image& b, size_t row = 100) {
        std::vector<size_t> columns;
        for (size_t x = 0; x < a.width; ++x) {
            if (distance(plain(a.at(x, row)), plain(b.at(x, row))) > 60) columns.push_back(x);
        }
        return columns;
    }
};
ON_EACH_BACKEND(Shown);

MATCHER_P2(AreAround, one, other, "") {
    const auto near = [](size_t x, int to) { return std::abs(static_cast<int>(x) - to) <= 2; };
    return !arg.empty() && near(arg.front(), one) && near(arg.back(), other) &&
           std::ranges::all_of(arg, [&](size_t x) { return near(x, one) || near(x, other); });
}

TEST_P(Shown, AWireframeFollowsTheEdges) {
    EXPECT_THAT(changed(shown(red_room(), {}), shown(red_room(), {.wireframe = true})),
                AreAround(48, 151));
}

TEST_P(Shown, LightmapsHaveNoTexture) {
    EXPECT_THAT(shown(red_room(), {.lightmaps = true}).at(100, 100), IsColor(vec3(103)));
}

TEST_P(Shown, LeavesPartAWallThatTheySharePlainly) {
    TestMap map = red_room();
    map.divider = {{1, 0}};
    const Image picture = shown(map, {.leaves = true});
    EXPECT_EQ(picture.at(60, 100), picture.at(95, 100));
    EXPECT_GT(distance(plain(picture.at(95, 100)), plain(picture.at(105, 100))), 60);
}

TEST_P(Shown, OrderRunsFromRedToBlue) {
    const TestMap map = red_room().add({{{0, -10, -10}, {10, 10, 10}}}, "func_wall");
    const Image picture = shown(map, {.order = true});
    const Rgba first = picture.at(100, 2);
    const Rgba last = picture.at(100, 100);
    EXPECT_GT(first.r, 2 * first.b);
    EXPECT_GT(last.b, 2 * last.r);
}

TEST_P(Shown, AHullStandsOffTheWalls) {
    const Camera camera{.eye = {-80, 0, 0}};
    EXPECT_THAT(
        changed(shown(red_room(), {}, camera), shown(red_room(), {.hull = Hull::Large}, camera)),
        AreAround(45, 154));
}

TEST_P(Shown, HiddenEntitiesAppear) {
    const TestMap map = red_room().add({{{-20, 10, -30}, {-19, 40, 30}}}, "trigger_once");
    const Image before = shown(map, {});
    const Image after = shown(map, {.hidden = true});
    EXPECT_THAT(changed(before, after, 85), AreAround(60, 90));
    EXPECT_THAT(changed(before, after), testing::Contains(testing::Gt(140U))) << "the marker";
}

TEST(Boundaries, OfAHullAreTheGrownBox) {
    const RunningLevel running(scene_of(red_room().add({{{0, 0, 0}, {10, 20, 30}}}, "func_wall")));
    double area = 0;
    for (const Patch& patch : boundary_of(running.level(), 1, Hull::Standing)) {
        area += patch_area(patch);
        EXPECT_LT(patch.plane.height_of({5, 10, 15}), 0);
    }
    // At each edge, one face reaches a hundredth of a unit past the other.
    EXPECT_NEAR(area, 2 * (42 * 52 + 52 * 102 + 102 * 42) + 0.01 * 4 * (42 + 52 + 102), 0.1);
}

TEST(Picks, FindTheNearestFaceModelOrHiddenThing) {
    const RunningLevel running(scene_of(red_room()
                                            .add({{{60, -10, -10}, {70, 10, 10}}}, "func_door")
                                            .add({{{30, -10, -10}, {40, 10, 10}}}, "trigger_once")
                                            .add_point("cycler", "model gone.mdl origin 80,0,-60")
                                            .add_point("info_target", "origin 80,-40,0")));
    Inspector inspector(running.world());
    const Frame& frame = running.world().build_frame({}, 1);
    const auto entity_at = [&](vec2 place, bool hidden) {
        return inspector.pick(frame, {.hidden = hidden}, place).value().entity;
    };
    EXPECT_THAT(inspector.pick(frame, {}, {0, 0})->point, IsAt(vec3(60, 0, 0)));
    EXPECT_EQ(inspector.pick(frame, {}, {0, 0.9F})->surface, 1U);
    EXPECT_EQ(entity_at({0, 0}, false), 1U);
    EXPECT_EQ(entity_at({0, 0}, true), 2U);
    EXPECT_EQ(entity_at({0, -0.7F}, false), 3U);
    EXPECT_EQ(entity_at({0.5F, 0}, false), 0U);
    EXPECT_EQ(entity_at({0.5F, 0}, true), 4U);
}

TEST(Pvs, TakenFromElsewhereHidesWhatThatPlaceCannotSee) {
    // Both leaves see the first, and only the second sees the second.
    const RunningLevel running(scene_of({.divider = {{0, 0}}, .vis = {1}}));
    Camera camera{{-100, 0, 0}};
    EXPECT_EQ(running.world().build_frame(camera, 1).leaves, 2U);
    camera.pvs_at = {100, 0, 0};
    EXPECT_EQ(running.world().build_frame(camera, 1).leaves, 1U);
}

}  // namespace
}  // namespace leafcast::test
