// What a host with physics of its own asks of a Play.
#include "support/playground.h"

namespace leafcast::test {
namespace {

/// A quarter as wide as a player, with its feet where theirs are.
const HostBody kSlimBody{{{-4, -4, -36}, {4, 4, -16}}};

TEST(HostBody, TouchesTriggersAndDoorsByItsOwnSize) {
    Playground ground(hall()
                          .add({{{100, -64, 0}, {116, 64, 128}}}, "trigger_once", "targetname wire")
                          .add({{{300, -64, 0}, {316, 64, 128}}}, "func_door", "angle 90"));
    ground.give_body(kSlimBody);
    const auto stand_at = [&](float x) {
        ground.player.origin = {x, 0, 36};
        ground.run(0.1F, kForward);
        EXPECT_EQ(ground.player.origin, vec3(x, 0, 36));
    };
    stand_at(95);
    EXPECT_EQ(ground.fired("wire"), 0);
    stand_at(97);
    EXPECT_EQ(ground.fired("wire"), 1);
    stand_at(292);
    EXPECT_EQ(ground.place_of("func_door"), vec3(0));
    stand_at(296);
    EXPECT_GT(ground.place_of("func_door").y, 0);
    EXPECT_EQ(ground.count(GameEvent::Kind::Rescued), 0);
}

TEST(HostBody, IsCarriedUnlessItRidesByItself) {
    for (const bool by_itself : {false, true}) {
        Playground ground(hall().add({{{100, -64, 0}, {228, 64, 8}}}, "func_door",
                                     "targetname raft angle 0 lip 78 wait -1"));
        ground.give_body(HostBody{kSlimBody.box, by_itself});
        ground.player.origin = {200, 0, 44};
        ground.run(kStep);
        ground.signal("raft");
        ground.run(1);
        EXPECT_GT(ground.place_of("raft").x, 40);
        EXPECT_NEAR(ground.player.origin.x, 200 + (by_itself ? 0 : ground.place_of("raft").x),
                    0.01);
    }
}

TEST(HostBody, IsPushedByADoorUntilAWallIsBehindItAndThenBlocksIt) {
    Playground ground(hall()
                          .add({{{100, -64, 0}, {300, 64, 128}}}, "func_door",
                               "targetname ram angle 0 wait 9 dmg 5")
                          .add({{{400, -64, 0}, {416, 64, 128}}}, "func_wall"));
    ground.give_body(kSlimBody);
    ground.player.origin = {340, 0, 36};
    ground.signal("ram");
    float farthest = 0;
    for (int step = 0; step < 180; ++step) {
        ground.run(kStep);
        farthest = std::max(farthest, ground.place_of("ram").x);
    }
    EXPECT_NEAR(ground.player.origin.x, 396, 2.5);
    EXPECT_NEAR(farthest, 100 - 8, 4);
    EXPECT_EQ(ground.place_of("ram"), vec3(0));
    EXPECT_EQ(ground.player.vitals.health, 95);
}

TEST(Obstacles, StopAPlayerWhoWalks) {
    struct Wall final : Obstacles {
        [[nodiscard]] Sweep sweep(const Box& box, vec3 from, vec3 to) const override {
            const float room = 200 - box.max.x - from.x;
            if (to.x - from.x <= std::max(room, 0.0F)) return {.end = to};
            const float fraction = std::max(room, 0.0F) / (to.x - from.x);
            return {fraction, mix(from, to, fraction), {-1, 0, 0}, kWorld};
        }
    } wall;
    Playground ground(hall());
    ground.play->set_obstacles(&wall);
    ground.run(2, {{1, 1, 0}});
    EXPECT_NEAR(ground.player.origin.x, 184, 0.1);
    EXPECT_GT(ground.player.origin.y, 300) << "it slides along";
}

TEST(Movement, GivesTheHostsOwnSpeedAndJump) {
    Playground ground(hall());
    ground.play->set_movement({.speed = 150, .jump_speed = 200, .gravity = 400});
    ground.run(1, kForward);
    EXPECT_NEAR(ground.player.velocity.x, 150, 0.5);
    ground.run(0.5F, {.jump = true});
    EXPECT_NEAR(ground.feet().z, 50, 0.1);
}

}  // namespace
}  // namespace leafcast::test
