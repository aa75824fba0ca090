#include "support/playground.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

Scene with_ends(TestMap map) {
    map.add_point("info_target", "targetname a origin 200,-50,40")
        .add_point("info_target", "targetname b origin 200,50,40");
    return game_with_models(map).scene();
}

const BeamState& beam_of(const Playground& ground) {
    return ground.level.session().state().tables().beams[0];
}

/// What is drawn of beams, from the start.
size_t polygons_of(const Playground& ground) {
    return ground.level.world().build_frame({{0, 0, 40}}, 1).translucent_polygons.size();
}

const std::string kBolt =
    "texture a.spr LightningStart a LightningEnd b BoltWidth 20 renderamt 255 rendercolor 255,0,0 ";

TEST(Beams, JoinTheirEndsWhileTheyAreOn) {
    const Playground ground(with_ends(hall().add_point("env_beam", kBolt + "targetname beam")));
    EXPECT_EQ(polygons_of(ground), 0U);
    ground.signal("beam");
    ground.run(0.2F);
    EXPECT_GT(polygons_of(ground), 0U);
    EXPECT_THAT((std::array{beam_of(ground).from, beam_of(ground).to}),
                testing::UnorderedElementsAre(vec3(200, -50, 40), vec3(200, 50, 40)));
    ground.signal("beam");
    ground.run(0.2F);
    EXPECT_EQ(polygons_of(ground), 0U);
}

TEST(Beams, WithALifeStrikeAndThenPause) {
    const Playground ground(
        with_ends(hall().add_point("env_beam", kBolt + "life 0.5 StrikeTime 1.5")));
    ground.run(2);
    int shown = 0;
    for (int step = 0; step < 1200; ++step) {
        ground.play->step({});
        shown += polygons_of(ground) > 0 ? 1 : 0;
    }
    EXPECT_NEAR(shown, 300, 20);
}

TEST(Lasers, StopAtWhatIsInTheWay) {
    const Playground ground(with_ends(
        hall()
            .add({{{100, 0, 0}, {110, 100, 100}}}, "func_wall")
            .add_point("env_laser",
                       "texture a.spr LaserTarget b width 20 renderamt 255 origin 0,50,40")));
    ground.run(0.5F);
    ASSERT_TRUE(beam_of(ground).shows);
    EXPECT_THAT((std::array{beam_of(ground).from, beam_of(ground).to}),
                testing::UnorderedElementsAre(IsNear(vec3(0, 50, 40), 0.1),
                                              IsNear(vec3(100, 50, 40), 0.1)));
}

TEST(Renders, GiveTheirTargetsWhatTheirFlagsLeave) {
    const Playground ground(
        hall()
            .add({{{100, 0, 0}, {110, 100, 100}}}, "func_wall", "targetname pane renderamt 30")
            .add_point("env_render",
                       "targetname mode target pane rendermode 2 renderamt 99 spawnflags 2")
            .add_point("env_render", "targetname all target pane rendermode 5 renderamt 99"));
    const auto after = [&](std::string_view name) {
        ground.signal(name);
        ground.run(0.1F);
        return std::pair(ground.brush("pane").appearance.blend,
                         int{ground.brush("pane").appearance.amount});
    };
    EXPECT_EQ(after("mode"), std::pair(Blend::Alpha, 30));
    EXPECT_EQ(after("all"), std::pair(Blend::Additive, 99));
}

}  // namespace
}  // namespace leafcast::test
