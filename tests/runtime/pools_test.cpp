#include "support/test_models.h"

namespace leafcast::test {
namespace {

TEST(FramePools, HoldEveryEntityWhenAllHaveFaded) {
    TestMap map;
    for (int i = 0; i < 60; ++i) {
        map.add_point("cycler", formatted("model pennant.mdl origin 100,{},-60", 2 * i - 60));
        map.add({{{20 + i, -9, 40}, {20.5F + static_cast<float>(i), 9, 60}}}, "func_wall");
    }
    const RunningLevel running(game_with_models(map).scene());
    const Camera camera{.eye = {-120, 0, 0}};
    const Frame& frame = running.world().build_frame(camera, 1);
    size_t triangles = 0;
    for (const Mesh& mesh : frame.meshes)
        frame.for_each_triangle(mesh, [&](const Triangle& /*facing*/) { ++triangles; });
    ASSERT_GT(triangles, 1500U);

    for (Actor& actor : running.world().actors()) actor.appearance = {Blend::Alpha, true, 99};
    for (BrushEntity& brush : running.world().brushes().subspan(1))
        brush.appearance = {Blend::Alpha, true, 99};
    running.world().build_frame(camera, 1);
    EXPECT_EQ(frame.shortfall, 0U);
    EXPECT_EQ(static_cast<size_t>(std::ranges::count(frame.facets, true, &Facet::is_of_model)),
              triangles);
}

TEST(FramePools, ThatAreFullKeepTheOverlay) {
    // Far more copies of the largest model than the level had.
    const RunningLevel running(
        game_with_models([] {
            TestMap map;
            map.add_point("cycler", "model pennant.mdl origin 100,0,-60 rendermode 2 renderamt 99");
            for (int i = 0; i < 200; ++i)
                map.add_point("env_sprite",
                              "model a.spr origin 100,0,-60 rendermode 2 renderamt 99");
            return map;
        }())
            .scene());
    for (Actor& actor : running.world().actors()) actor = running.level().actors[0];
    running.world().overlay().text({9, 9}, "score");
    const Frame& frame = running.world().build_frame({.eye = {-120, 0, 0}}, 1);
    ASSERT_GT(frame.shortfall, 0U);
    for (const Polygon& polygon : frame.translucent_polygons.last(5))
        EXPECT_EQ(frame.facets[polygon.facet].draw_state.depth_slot, DrawState::kOverlay);
}

}  // namespace
}  // namespace leafcast::test
