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

/// How many translucent polygons, such as beams and particles, are seen from the hall's middle.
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

TEST(Sparks, BurstNowAndThenAndAlikeInEachRun) {
    const Scene scene = scene_of(hall().add_point("env_spark", "origin 200,0,80 MaxDelay 1"));
    const auto counts = [&] {
        const Playground ground(scene);
        std::vector<size_t> polygons;
        for (int step = 0; step < 600; ++step) {
            ground.run(kStep);
            polygons.push_back(polygons_of(ground));
        }
        return polygons;
    };
    const std::vector<size_t> first = counts();
    EXPECT_EQ(first, counts());
    EXPECT_GE(std::ranges::max(first), 9U) << "a flash and eight streaks";
    EXPECT_GT(std::ranges::count(first, 0), 100);
}

TEST(Smoke, GoesOnFromAWreckAndEndsFromASmokerAsBloodDoes) {
    for (const std::string name : {"cycler_wreckage", "env_smoker", "cine_blood"}) {
        const Playground ground(
            hall().add_point(name, "targetname it origin 200,0,80 health 8 scale 20"));
        if (name == "cine_blood") ground.signal("it");
        ground.run(1);
        EXPECT_GT(polygons_of(ground), 2U) << name;
        ground.run(4);
        EXPECT_EQ(polygons_of(ground) > 0, name == "cycler_wreckage") << name;
    }
}

TEST(Bubbles, RiseWithinTheirBox) {
    const Playground ground(
        hall().add({{{200, -50, 0}, {300, 50, 150}}}, "env_bubbles", "density 9 frequency 20"));
    ground.run(1.9F);
    EXPECT_EQ(polygons_of(ground), 0U);
    ground.run(3);
    const Frame& frame = ground.level.world().build_frame({{0, 0, 40}}, 1);
    EXPECT_GE(frame.translucent_polygons.size(), 20U);
    for (const vec3 point : frame.points)
        EXPECT_TRUE((Box{{200, -50, 0}, {300, 50, 150}}.grown(5).contains(point)));
}

TEST(Shooters, ThrowTheirPiecesWhichComeToRestAndGo) {
    const Playground ground(
        game_with_models(hall().add_point("env_shooter",
                                          "targetname gun shootmodel pennant.mdl m_iGibs 5 "
                                          "m_flVelocity 200 m_flGibLife 6 origin 0,0,100"))
            .scene());
    const auto showing = [&] {
        return std::ranges::count(ground.level.world().actors(), true, &Actor::visible);
    };
    ground.signal("gun");
    ground.run(4);
    EXPECT_EQ(showing(), 5);
    for (const Actor& piece : ground.level.world().actors()) {
        // It flies for half a second, and then bounces.
        EXPECT_TRUE(!piece.visible ||
                    (piece.origin.z < 0.1F && piece.origin.x > 100 && piece.origin.x < 160));
    }
    ground.run(4);
    EXPECT_EQ(showing(), 0);
}

TEST(Rings, PassThroughBothEnds) {
    const Playground ground(with_ends(hall().add_point("env_beam", kBolt + "spawnflags 8 life 5")));
    ground.run(1.5F);
    const Box box = Box::around(ground.level.world().build_frame({{0, 0, 90}}, 1).points);
    EXPECT_THAT(box.center(), IsNear(vec3(200, 0, 40), 1));
    EXPECT_THAT(vec3(vec2(box.size()), 0), IsNear(vec3(100, 100, 0), 6));
}

TEST(Texts, ShowOnlyInThePlayersViewAndForTheirTime) {
    MemoryGame game(hall().add_point("env_message", "targetname note message Intro"));
    game.files["/games/mod/titles.txt"] =
        bytes_of("$holdtime 2\r\n// a title\r\nINTRO\r\n{\r\nAB\r\nC\r\n}\r\n");
    const Playground ground(game.scene());
    const auto letters = [&] {
        return ground.level.world()
            .build_frame(ground.play->camera(), 1)
            .translucent_polygons.size();
    };
    ground.signal("note");
    ground.run(1.9F);
    EXPECT_EQ(ground.printed(), "AB\nC");
    EXPECT_EQ(letters(), 3U);
    EXPECT_EQ(polygons_of(ground), 0U);
    ground.run(0.2F);
    EXPECT_EQ(letters(), 0U);
}

TEST(Fades, RiseOverTheirDurationHoldAndEnd) {
    const Playground ground(
        hall().add_point("env_fade", "targetname dusk duration 2 holdtime 1 renderamt 200"));
    const auto amount_after = [&](float seconds) {
        ground.run(seconds);
        const Frame& frame = ground.level.world().build_frame(ground.play->camera(), 1);
        return frame.facets.empty() ? 0 : int{frame.facets[0].draw_state.amount};
    };
    ground.signal("dusk");
    EXPECT_NEAR(amount_after(1), 100, 1);
    EXPECT_EQ(amount_after(1.5F), 200);
    EXPECT_EQ(amount_after(1), 0);
}

TEST(Shakes, MoveTheViewOfOneWithinTheirRadius) {
    const auto most_of = [](const std::string& radius) {
        const Playground ground(hall().add_point(
            "env_shake",
            "targetname quake origin 300,0,36 amplitude 8 frequency 25 duration 1 radius " +
                radius));
        ground.signal("quake");
        float most = 0;
        for (int step = 0; step < 70; ++step) {
            ground.run(kStep);
            most = std::max(most, distance(ground.play->camera().eye, ground.player.eye()));
        }
        EXPECT_THAT(ground.play->camera().eye, IsAt(ground.player.eye()));
        return most;
    };
    EXPECT_THAT(most_of("400"), testing::AllOf(testing::Gt(2), testing::Lt(14)));
    EXPECT_LT(most_of("200"), 0.01);
}

TEST(Rooms, AreThoseOfTheNearestSoundInRangeAndStay) {
    Playground ground(hall()
                          .add_point("env_sound", "origin 300,0,60 radius 500 roomtype 5")
                          .add_point("env_sound", "origin 700,0,60 radius 500 roomtype 23"));
    for (const auto& [x, room] : {std::pair(-900.0F, 0U), {0, 5}, {600, 23}, {1800, 23}}) {
        ground.put({x, 0, 0});
        ground.run(1.1F);
        EXPECT_EQ(ground.play->room(), room) << x;
    }
}

}  // namespace
}  // namespace leafcast::test
