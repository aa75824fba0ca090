#include "support/playground.h"

#include "leafcast/core/limits.h"

namespace leafcast::test {
namespace {

const TestBox kHere{{{-32, -32, 0}, {32, 32, 128}}};
const TestBox kInTheWay{{{50, -64, 0}, {66, 64, 128}}};

TestMap hall_with_sign(BspFormat format = BspFormat::Bsp30) {
    return hall(format).add({{{900, 900, 0}, {916, 916, 16}}}, "func_wall", "targetname sign");
}

/// The times at which the sign changes, in tenths of a second.
std::vector<long> changes_in(Playground& ground, float seconds) {
    std::vector<long> times;
    for (int step = 1; static_cast<float>(step) * kStep <= seconds; ++step) {
        const bool before = ground.brush("sign").toggled;
        ground.run(kStep);
        if (ground.brush("sign").toggled != before)
            times.push_back(std::lround(static_cast<float>(step) * kStep * 10));
    }
    return times;
}

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Triggers, FireOnceOrAgainAfterTheirWait) {
    const auto changes = [](const std::string& class_name, const std::string& keys) {
        Playground ground(hall_with_sign().add(kHere, class_name, "target sign " + keys));
        return changes_in(ground, 2.4F);
    };
    EXPECT_THAT(changes("trigger_once", "delay 0.5"), ElementsAre(5));
    EXPECT_THAT(changes("trigger_multiple", "wait 1"), ElementsAre(0, 10, 20));
    EXPECT_THAT(changes("trigger_multiple", "spawnflags 2"), IsEmpty()) << "it is not for players";
    EXPECT_THAT(changes("trigger_once", "origin 50,0,0"), IsEmpty());
}

TEST(Managers, FireEachTargetAtItsTimeAndAreDeafMeanwhile) {
    Playground ground(hall_with_sign().add_point(
        "multi_manager", "targetname m origin 1,2,3 sign 1 sign#1 0.2 sign 2"));
    ground.signal("m");
    ground.signal("m");
    EXPECT_THAT(changes_in(ground, 3), ElementsAre(2, 10, 20));
    ground.signal("m");
    EXPECT_THAT(changes_in(ground, 3), ElementsAre(2, 10, 20));
}

TEST(Relays, SendTheirStateAndRemoveTheirVictims) {
    Playground ground(
        hall_with_sign()
            .add(kInTheWay, "func_wall", "targetname victim")
            .add_point("trigger_relay", "targetname on target sign triggerstate 1")
            .add_point("trigger_relay", "targetname off target sign killtarget victim"));
    for (const auto& [relay, changes] :
         {std::pair("on", 1U), {"on", 0U}, {"off", 1U}, {"off", 0U}}) {
        ground.signal(relay);
        EXPECT_EQ(changes_in(ground, 1).size(), changes);
    }
    EXPECT_FALSE(ground.brush("victim").visible);
    ground.run(1, kForward);
    EXPECT_GT(ground.feet().x, 200);
}

TEST(Relays, MayStartTheLevelOrCount) {
    Playground ground(hall_with_sign()
                          .add_point("trigger_auto", "target count delay 1")
                          .add_point("trigger_auto", "target count delay 2")
                          .add_point("trigger_auto", "target count delay 3")
                          .add_point("trigger_auto", "target count delay 4")
                          .add_point("trigger_counter", "targetname count target sign"));
    EXPECT_THAT(changes_in(ground, 5), ElementsAre(20));
}

TEST(Triggers, OfHalfLifeDoNotFireByName) {
    for (const BspFormat format : {BspFormat::Bsp30, BspFormat::Bsp29}) {
        Playground ground(hall_with_sign(format)
                              .add(kInTheWay, "trigger_once", "targetname wire target sign")
                              .add_point("trigger_relay", "targetname relay target wire"));
        ground.signal("relay");
        EXPECT_EQ(changes_in(ground, 1).size(), format == BspFormat::Bsp29 ? 1U : 0U);
    }
}

TEST(Relays, ThatFeedEachOtherNeitherHangNorStarveTheLevel) {
    Playground ground(hall_with_sign()
                          .add(kInTheWay, "trigger_once", "target sign")
                          .add_point("multi_manager", "targetname a a 0 a#1 0 b 0 spawnflags 1")
                          .add_point("trigger_relay", "targetname b target a"));
    ground.signal("a");
    ground.run(1, kForward);
    EXPECT_TRUE(ground.brush("sign").toggled);
}

TEST(Signals, StopForTheStepOnceTheyHaveReachedTheLimitOfEntities) {
    constexpr int kNamesakes = 4096;
    TestMap map = hall().add_point("trigger_relay", "targetname loop target loop");
    for (int i = 0; i < kNamesakes; ++i) map.add_point("trigger_relay", "targetname loop");
    for (int i = 0; i < 99; ++i) map.add_point("trigger_relay", "target loop");
    // This one counts the rounds that the loop makes.
    map.add_point("trigger_counter", "targetname loop count 20 target sign");
    Playground ground(map.add(kInTheWay, "func_wall_toggle", "targetname sign"));
    ground.signal("loop");
    int steps = 0;
    for (; steps < 9 && ground.brush("sign").visible; ++steps) ground.play->step({});
    constexpr int kRoundsAStep = limits::kReceptionsAStep / kNamesakes;
    EXPECT_EQ(steps, 20 / kRoundsAStep + 1);
}

TEST(Signals, TakeAWaitTooLongToCountForForever) {
    const RunningLevel running(scene_of(hall()));
    const Signals signals(running.level().game_entities, running.world().tables());
    EXPECT_EQ(signals.after(2), 120U);
    EXPECT_EQ(signals.after(1e9F), kNone);
}

TEST(Lights, SwitchBetweenTheirPatternAndDark) {
    Playground ground(hall().add_point("light", "targetname lamp style 33 pattern z spawnflags 1"));
    EXPECT_EQ(ground.style(33), 0);
    ground.signal("lamp");
    EXPECT_EQ(ground.style(33), 550);
    ground.signal("lamp", Signal::On);
    ground.run(1);
    EXPECT_EQ(ground.style(33), 550);
    ground.signal("lamp");
    EXPECT_EQ(ground.style(33), 0);
}

TEST(Walls, ThatToggleBlockOnlyWhileSeenAndMoveAPlayerAside) {
    Playground ground(hall().add(kInTheWay, "func_wall_toggle", "targetname wall spawnflags 1"));
    ground.put({52, 0, 0});
    EXPECT_NEAR(ground.feet().x, 52, 0.01);
    ground.signal("wall");
    ground.run(1, kForward);
    EXPECT_TRUE(ground.brush("wall").visible);
    EXPECT_NEAR(ground.feet().x, 34, 0.1);
}

TEST(Walls, OfEachClassBlockAsInTheGame) {
    const auto blocks = [](const std::string& class_name, const std::string& keys = "",
                           BspFormat format = BspFormat::Bsp30) {
        return Playground(hall(format).add(kInTheWay, class_name, keys))
            .play->collision()
            .sweep(Hull::Standing, {0, 0, 50}, {200, 0, 50})
            .hit();
    };
    EXPECT_TRUE(blocks("func_wall", "rendermode 2 renderamt 0"));
    EXPECT_TRUE(blocks("func_clip"));
    EXPECT_TRUE(blocks("func_bossgate", "", BspFormat::Bsp29));
    EXPECT_FALSE(blocks("func_illusionary"));
    EXPECT_FALSE(blocks("func_illusionary", "", BspFormat::Bsp29));
    EXPECT_FALSE(blocks("func_door", "spawnflags 8"));
    EXPECT_FALSE(blocks("func_conveyor", "spawnflags 2"));
    EXPECT_FALSE(blocks("func_monsterclip"));
    EXPECT_FALSE(blocks("trigger_hurt"));
}

TEST(Walls, ThatCanBeBrokenGiveWayToTheHand) {
    for (const int flags : {0, 1}) {
        Playground ground(hall_with_sign().add(kInTheWay, "func_breakable",
                                               formatted("target sign spawnflags {}", flags)));
        ground.use();
        ground.run(1, kForward);
        EXPECT_EQ(ground.feet().x > 200, flags == 0);
        EXPECT_EQ(ground.brush("sign").toggled, flags == 0);
    }
}

TEST(Pushes, CarryThePlayerWhileOnAndLetGoWithTheirSpeed) {
    Playground ground(hall().add({{{-32, -32, 0}, {32, 284, 128}}}, "trigger_push",
                                 "targetname wind angle 90 speed 300 spawnflags 2"));
    ground.run(1);
    EXPECT_NEAR(ground.feet().y, 0, 0.1);
    ground.signal("wind");
    ground.run(0.5F);
    EXPECT_NEAR(ground.feet().y, 145, 1);
    ground.run(2);
    EXPECT_GT(ground.feet().y, 340);
}

TEST(Pushes, OfQuakeThrowThePlayer) {
    Playground ground(
        hall(BspFormat::Bsp29)
            .add({{{-32, -32, 0}, {32, 32, 8}}}, "trigger_push", "angle -1 speed 60"));
    ground.run(0.75F);
    EXPECT_NEAR(ground.feet().z, 600 * 600 / 1600.0, 12);
}

TEST(Teleports, OfQuakeWithANameWaitForASignalAndSendThePlayerOnward) {
    Playground ground(
        hall(BspFormat::Bsp29)
            .add(kHere, "trigger_teleport", "targetname gate target there")
            .add_point("info_teleport_destination", "targetname there origin 500,0,100 angle 90"));
    ground.run(1);
    EXPECT_LT(ground.feet().x, 1);
    ground.signal("gate");
    ground.run(kStep);
    EXPECT_THAT(ground.player.origin, IsAt(vec3(500, 0, 127)));
    EXPECT_THAT(ground.player.velocity, IsAt(vec3(0, 300, 0)));
}

TEST(Signals, ShowASpriteAndADecalThatWaited) {
    Playground ground(hall()
                          .add_point("env_sprite", "targetname flare model a.spr origin 200,0,64")
                          .add_point("infodecal", "targetname stain texture {x origin 200,0,0"));
    const auto seen = [&] {
        const Frame& frame = ground.level.world().build_frame(ground.play->camera(), 1);
        return std::pair(!frame.meshes.empty(), !frame.translucent_polygons.empty());
    };
    EXPECT_EQ(seen(), std::pair(false, false));
    ground.signal("flare");
    EXPECT_EQ(seen(), std::pair(true, false));
    ground.signal("stain");
    EXPECT_EQ(seen(), std::pair(true, true));
}

TEST_F(Corpus, EveryDeviceCanBeSetOffAtOnce) {
    size_t moved = 0;
    for (const Path& map : maps()) {
        SCOPED_TRACE(map);
        Playground ground(scene_on_disk(map, {.sounds = true}));
        for (const GameEntity& entity : ground.scene.game_entities.all)
            ground.play->signal(entity.number);
        for (int step = 0; step < 60; ++step) ground.play->step(kForward);
        const std::span<const BrushEntity> brushes = ground.level.world().brushes();
        for (size_t i = 0; i < brushes.size(); ++i) {
            const Transform& now = brushes[i].placement;
            ASSERT_LT(length(now.origin) + length(now.forward), 1e6F);
            moved += now.origin != ground.level.level().brushes[i].placement.origin ? 1U : 0U;
        }
        EXPECT_LE(ground.play->heard().size(), Voices::kMostHeard);
    }
    EXPECT_GT(moved, 200U);
}

}  // namespace
}  // namespace leafcast::test
