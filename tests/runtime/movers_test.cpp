#include "support/playground.h"

namespace leafcast::test {
namespace {

const TestBox kGate{{{100, -64, 0}, {116, 64, 128}}};
const TestBox kRaft{{{-64, -64, -8}, {64, 64, 8}}};
const TestBox kFarBox{{{900, 900, 0}, {916, 916, 16}}};

float yaw_of(const BrushEntity& brush) {
    return glm::degrees(std::atan2(brush.placement.forward.y, brush.placement.forward.x));
}

TEST(Doors, OpenAtATouchWaitAndFireAtEachEnd) {
    Playground ground(
        hall()
            .add(kGate, "func_door", "angle 90 lip 8 speed 60 wait 2 target sign netname other")
            .add(kFarBox, "func_wall", "targetname sign")
            .add(kFarBox, "func_wall", "targetname other"));
    for (int step = 0; step < 600 && ground.place_of("func_door") == vec3(0); ++step)
        ground.run(kStep, kForward);
    ground.put({0, 0, 0});
    ground.run(1 - kStep);
    EXPECT_THAT(ground.place_of("func_door"), IsAt(vec3(0, 60, 0)));
    ground.run(2.9F);
    EXPECT_THAT(ground.place_of("func_door"), IsAt(vec3(0, 120, 0)));
    EXPECT_TRUE(ground.brush("sign").toggled);
    EXPECT_FALSE(ground.brush("other").toggled);
    ground.run(2.3F);
    EXPECT_EQ(ground.place_of("func_door"), vec3(0));
    EXPECT_FALSE(ground.brush("sign").toggled);
    EXPECT_TRUE(ground.brush("other").toggled);
}

TEST(Doors, ForTheHandIgnoreATouchAndThoseThatToggleStay) {
    Playground ground(hall().add(kGate, "func_door", "angle 90 lip 100 wait 1 spawnflags 288"));
    ground.run(1, kForward);
    EXPECT_EQ(ground.place_of("func_door"), vec3(0));
    ground.player.angles.y = 180;
    ground.use();
    EXPECT_EQ(ground.place_of("func_door"), vec3(0)) << "it is behind the player";
    ground.player.angles.y = 0;
    ground.use();
    ground.run(5);
    EXPECT_THAT(ground.place_of("func_door"), IsAt(vec3(0, 28, 0)));
    ground.use();
    ground.run(1);
    EXPECT_EQ(ground.place_of("func_door"), vec3(0));
}

TEST(Doors, ThatStartOpenShutWhenSignalled) {
    Playground ground(
        hall().add(kGate, "func_door", "angle -1 wait -1 spawnflags 1 targetname gate"));
    EXPECT_THAT(ground.place_of("gate"), IsAt(vec3(0, 0, 128)));
    ground.signal("gate");
    ground.run(9);
    EXPECT_THAT(ground.place_of("gate"), IsAt(vec3(0)));
}

TEST(Doors, TurnBackFromAPlayerWhomTheyWouldCrush) {
    Playground ground(hall().add(kGate, "func_door", "angle -1 wait 1 targetname gate"));
    ground.signal("gate");
    ground.run(1.5F);
    ground.put({108, 0, 0});
    float lowest = 128;
    int times_open = 0;
    for (int step = 0; step < 600; ++step) {
        const float before = ground.place_of("gate").z;
        ground.run(kStep);
        lowest = std::min(lowest, ground.place_of("gate").z);
        times_open += before < 128 && ground.place_of("gate").z == 128 ? 1 : 0;
    }
    EXPECT_NEAR(lowest, 73, 1.5);
    EXPECT_GE(times_open, 3);
}

TEST(Doors, PushAPlayerWhoHasRoom) {
    Playground ground(hall().add({{{20, -64, 0}, {320, 64, 128}}}, "func_door",
                                 "angle 180 wait -1 targetname ram"));
    ground.signal("ram");
    ground.run(4);
    EXPECT_NEAR(ground.feet().x, 20 - 300 - 16, 1);
}

TEST(Doors, OnHingesSwingAwayFromEitherSide) {
    for (const float side : {-1.0F, 1.0F}) {
        Playground ground(hall().add({{{-2, 0, 0}, {2, 96, 128}}}, "func_door_rotating",
                                     "origin 500,-48,0 distance 90 wait -1"));
        ground.put({500 + 60 * side, 0, 0}, side > 0 ? 180 : 0);
        ground.run(2, kForward);
        EXPECT_NEAR(yaw_of(ground.brush("func_door_rotating")), 90 * side, 0.01);
        EXPECT_LT((ground.feet().x - 500) * side, -100);
    }
}

TEST(Doors, StayShutUntilEveryInputOfTheirMasterIsOn) {
    Playground ground(hall()
                          .add(kGate, "func_door", "angle -1 wait -1 master lock")
                          .add_point("multisource", "targetname lock")
                          .add(kFarBox, "func_button", "targetname one target lock wait -1")
                          .add(kFarBox, "func_button", "targetname two target lock wait 3"));
    const auto opens = [&] {
        ground.run(1, kForward);
        return ground.place_of("func_door").z > 0;
    };
    ground.signal("two");
    EXPECT_FALSE(opens());
    ground.run(4);
    ground.signal("one");
    EXPECT_FALSE(opens()) << "the second button has come out again";
    ground.signal("two");
    EXPECT_TRUE(opens());
}

TEST(Doors, OfQuakeThatTouchOpenTogetherForWhoeverIsNear) {
    Playground ground(hall(BspFormat::Bsp29)
                          .add({{{200, 0, 0}, {216, 300, 128}}}, "func_door", "angle 90")
                          .add({{{200, -300, 0}, {216, 0, 128}}}, "func_door", "angle 270"));
    ground.put({110, 200, 0});
    ground.run(1);
    EXPECT_EQ(ground.place_of("func_door"), vec3(0));
    ground.put({130, 200, 0});
    ground.run(20);
    EXPECT_THAT(ground.level.world().brushes()[1].placement.origin, IsAt(vec3(0, 294, 0)));
    EXPECT_THAT(ground.level.world().brushes()[2].placement.origin, IsAt(vec3(0, -294, 0)));
    ground.put({0, 0, 0});
    ground.run(6.5F);
    EXPECT_EQ(ground.place_of("func_door"), vec3(0));
}

TEST(Doors, OfQuakeThatToggleShutTogetherWhenThePlayerComesAgain) {
    Playground ground(
        hall(BspFormat::Bsp29)
            .add({{{200, 0, 0}, {216, 300, 128}}}, "func_door", "angle 90 spawnflags 32")
            .add({{{200, -300, 0}, {216, 0, 128}}}, "func_door", "angle 270 spawnflags 32"));
    for (const float shift : {-294.0F, 0.0F}) {
        ground.put({130, 200, 0});
        ground.run(2);
        ground.put({0, 0, 0});
        ground.run(9);
        EXPECT_THAT(ground.level.world().brushes()[2].placement.origin, IsAt(vec3(0, shift, 0)));
    }
}

TEST(Platforms, ThatToggleAreOnWhenDown) {
    Playground ground(hall().add(kGate, "func_plat", "targetname lift height 100 spawnflags 1"));
    for (const auto& [signal, height] :
         {std::pair(Signal::Off, 0), {Signal::On, -100}, {Signal::Off, 0}}) {
        ground.signal("lift", signal);
        ground.run(5);
        EXPECT_THAT(ground.place_of("lift"), IsAt(vec3(0, 0, height)));
    }
}

TEST(Trains, OfQuakeRunOnOnceStarted) {
    Playground ground(hall(BspFormat::Bsp29)
                          .add(kRaft, "func_train", "targetname raft target a")
                          .add_point("path_corner", "targetname a target b origin 0,500,100")
                          .add_point("path_corner", "targetname b origin 900,500,100"));
    const vec3 start = ground.place_of("raft");
    for (int i = 0; i < 2; ++i) {
        ground.signal("raft");
        ground.run(1);
    }
    EXPECT_THAT(ground.place_of("raft") - start, IsAt(vec3(200, 0, 0)));
}

TEST(Doors, ThatAreSecretBackOffRestAndSlide) {
    Playground ground(
        hall(BspFormat::Bsp29)
            .add({{{40, -32, 0}, {48, 32, 96}}}, "func_door_secret", "angle 90 spawnflags 1"));
    ground.use();
    ground.run(1);
    EXPECT_THAT(ground.place_of("func_door_secret"), IsAt(vec3(10, 0, 0)));
    ground.run(9);
    EXPECT_THAT(ground.place_of("func_door_secret"), IsAt(vec3(10, 66, 0)));
}

TEST(Platforms, WithANameStayUpUntilTheyAreSignalled) {
    Playground ground(
        hall().add({{{200, -64, 100}, {328, 64, 108}}}, "func_plat", "targetname lift height 100"));
    ground.put({264, 0, 108});
    ground.run(5);
    EXPECT_NEAR(ground.feet().z, 108, 0.1);
    ground.signal("lift");
    ground.run(0.6F);
    EXPECT_NEAR(ground.feet().z, 18, 0.1) << "the player goes down with it";
    ground.run(2);
    EXPECT_NEAR(ground.feet().z, 108, 0.1);
}

TEST(Trains, CarryThePlayerAndMindEachCorner) {
    Playground ground(
        hall()
            .add(kRaft, "func_train", "targetname raft target a speed 100")
            .add_point("path_corner", "targetname a target b origin 0,0,100")
            .add_point("path_corner",
                       "targetname b target c origin 200,0,100 wait 1 speed 400 message sign")
            .add_point("path_corner", "targetname c target a origin 200,400,100 spawnflags 1")
            .add(kFarBox, "func_wall", "targetname sign"));
    ground.put({0, 0, 108});
    ground.run(1);
    ground.signal("raft");
    ground.run(2.9F);
    EXPECT_THAT(ground.feet(), IsNear(vec3(200, 0, 108), 0.1));
    EXPECT_TRUE(ground.brush("sign").toggled);
    ground.run(1.2F);
    EXPECT_THAT(ground.feet(), IsNear(vec3(200, 400, 108), 0.1));
    ground.run(5);
    EXPECT_THAT(ground.feet(), IsNear(vec3(200, 400, 108), 0.1));
}

// A lap is 41 steps each way, and waits of 30 and 6. In Xash3D with Half-Life's game code, it takes
// 118 to 120 frames of that length, as the clock rounds.
TEST(Trains, WaitInFullAtEachCornerAndSoKeepTime) {
    Playground ground(
        hall()
            .add(kRaft, "func_train", "targetname raft target a speed 50")
            .add_point("path_corner", "targetname a target b origin 300,0,100 wait 0.5")
            .add_point("path_corner", "targetname b target a origin 300,34,100 wait 0.1"));
    ground.signal("raft");
    ground.run(20 * kStep);
    const vec3 under_way = ground.place_of("raft");
    ground.run(10 * 118 * kStep);
    EXPECT_THAT(ground.place_of("raft"), IsAt(under_way));
}

TEST(Trains, OnTracksSteerTakeTheBranchThatIsSetAndStopAtTheEnd) {
    Playground ground(
        hall()
            .add(kRaft, "func_tracktrain", "targetname cart target a speed 200 height 4 wheels 50")
            .add_point("path_track", "targetname a target b origin 0,0,100")
            .add_point("path_track", "targetname b target c altpath d origin 400,0,100")
            .add_point("path_track", "targetname c origin 800,0,100")
            .add_point("path_track", "targetname d origin 400,600,100 netname sign")
            .add(kFarBox, "func_wall", "targetname sign"));
    ground.put({30, 0, 112});
    ground.signal("b", Signal::Off);
    ground.signal("d", Signal::On);
    ground.signal("cart", Signal::Off);
    ground.run(1);
    EXPECT_THAT(ground.place_of("cart"), IsAt(vec3(0, 0, 104)));
    ground.use();
    for (int notch = 0; notch < 4; ++notch) {
        ground.run(kStep, kForward);
        ground.run(kStep);
    }
    ground.run(6);
    EXPECT_NEAR(yaw_of(ground.brush("cart")), -90, 0.1);
    EXPECT_THAT(ground.feet(), IsNear(vec3(400, 630, 112), 0.5));
    EXPECT_NEAR(ground.player.angles.y, 90, 0.1);
    EXPECT_TRUE(ground.brush("sign").toggled);
}

TEST(Rotors, CarryAndTurnThePlayerForAsLongAsTheyRun) {
    Playground ground(hall().add(kRaft, "func_rotating", "origin 500,0,100 speed 90 spawnflags 1"));
    const Transform at_rest = ground.brush("func_rotating").placement;
    while (ground.level.world().time() < 1.295F) ground.play->step({});
    EXPECT_EQ(ground.brush("func_rotating").placement.forward, at_rest.forward) << "it starts late";
    ground.put({550, 0, 108});
    ground.run(1);
    EXPECT_THAT(ground.feet(), IsNear(vec3(500, 50, 108), 0.1));
    EXPECT_NEAR(ground.player.angles.y, 90, 0.1);
    ground.run(400);
    EXPECT_THAT(ground.feet(), IsNear(vec3(500, 50, 108), 2));
}

TEST(Rotors, ThatArePendulumsSwingThroughTheirDistance) {
    Playground ground(
        hall().add(kRaft, "func_pendulum", "origin 500,0,100 distance 60 speed 100 spawnflags 1"));
    Box swept;
    ground.run(3);
    for (int step = 0; step < 600; ++step) {
        ground.run(kStep);
        swept.add(vec3(yaw_of(ground.brush("func_pendulum"))));
    }
    EXPECT_NEAR(swept.min.x, 0, 3);
    EXPECT_NEAR(swept.max.x, 60, 3);
}

TEST(Belts, CarryThePlayerAndReverseAtASignal) {
    Playground ground(hall().add({{{-1000, 100, 0}, {1000, 200, 8}}}, "func_conveyor",
                                 "angle 180 speed 50 targetname belt"));
    ground.put({0, 150, 8});
    const float start = ground.feet().x;
    ground.run(2);
    EXPECT_NEAR(ground.feet().x - start, -100, 0.1);
    ground.signal("belt");
    ground.run(1);
    EXPECT_NEAR(ground.feet().x - start, -50, 0.1);
    EXPECT_EQ(ground.brush("belt").scroll_speed, -50);
}

}  // namespace
}  // namespace leafcast::test
