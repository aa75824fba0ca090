#include "support/playground.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

using Happened = GameEvent::Kind;

const TestBox kBlockAhead{{{100, -50, 0}, {200, 50, 100}}};
const TestBox kPit{{{-50, -50, 0}, {50, 50, 100}}};

TEST(Hurts, DealHalfTheirDamageTwiceASecondWhileTheyAreOn) {
    const Playground ground(
        hall().add(kPit, "trigger_hurt", "targetname pain dmg 20 spawnflags 2"));
    ground.run(1);
    EXPECT_EQ(ground.player.vitals.health, 100);
    ground.signal("pain");
    ground.run(1.9F);
    EXPECT_EQ(ground.player.vitals.health, 60);
    EXPECT_EQ(ground.count(Happened::Hurt), 4);
}

TEST(Hurts, OfQuakeDealFiveASecondAndNegativeOnesHeal) {
    const Playground quake(hall(BspFormat::Bsp29).add(kPit, "trigger_hurt"));
    quake.run(2.5F);
    EXPECT_EQ(quake.player.vitals.health, 85);
    const Playground spa(hall().add(kPit, "trigger_hurt", "dmg -20"));
    spa.play->hurt_player(55);
    spa.run(5);
    EXPECT_EQ(spa.player.vitals.health, 100);
}

TEST(Falls, HurtFromTheHeightThatTheGameGives) {
    for (const float height : {200.0F, 400.0F, 700.0F}) {
        Playground ground(hall());
        ground.player.origin.z += height;
        ground.run(1.5F);
        const float speed = std::sqrt(2 * 800 * height);
        EXPECT_NEAR(ground.player.vitals.health,
                    std::clamp(100 - (speed - 580) * 100 / 444, 0.0F, 100.0F), 4)
            << height;
    }
}

TEST(Death, TakesTheControlsAndThenGivesAFreshStart) {
    Playground ground(hall());
    ground.put({500, 0, 0});
    ground.play->hurt_player(100);
    ground.run(1, kForward);
    EXPECT_EQ(ground.count(Happened::Died), 1);
    EXPECT_THAT(ground.feet(), IsNear(vec3(500, 0, 0), 0.1));
    ground.run(1.5F);
    EXPECT_THAT(ground.feet(), IsNear(vec3(0), 0.1));
    EXPECT_EQ(ground.player.vitals.health, 100);
}

TEST(Doors, ThatDoNotTurnBackCrush) {
    const Playground ground(hall().add({{{-40, -40, 100}, {40, 40, 200}}}, "func_door",
                                       "targetname press angle -2 wait -1 dmg 10"));
    ground.signal("press");
    ground.run(1);
    EXPECT_EQ(ground.count(Happened::Died), 1);
}

TEST(Liquids, BurnAndDrown) {
    const auto health_after = [](const char* skin, float seconds) {
        const Playground ground(hall().add({{{-500, -500, 0}, {500, 500, 500}}}, "func_water",
                                           std::string("skin ") + skin));
        ground.run(seconds);
        return ground.player.vitals.health;
    };
    EXPECT_EQ(health_after("-3", 11), 100);
    EXPECT_EQ(health_after("-3", 14.5F), 100 - 2 - 3 - 4);
    EXPECT_EQ(health_after("-4", 1.5F), 100 - 2 * 12);
    EXPECT_EQ(health_after("-5", 1), 0);
}

TEST(Items, ArePickedUpOnlyByOneWhoHasAUseAndThenFire) {
    const Playground ground(hall()
                                .add_point("item_healthkit", "origin 0,0,0 target bell")
                                .add_point("trigger_relay", "targetname bell"));
    ground.run(0.2F);
    EXPECT_EQ(ground.count(Happened::PickedUp), 0);
    ground.play->hurt_player(40);
    ground.run(0.2F);
    EXPECT_EQ(ground.player.vitals.health, 75);
    EXPECT_EQ(ground.fired("bell"), 1);
    EXPECT_FALSE(ground.actor("item_healthkit").visible);
}

TEST(Armor, TakesItsShareByEachGamesRule) {
    const Playground suit(hall().add_point("item_battery", "origin 0,0,0"));
    suit.run(0.1F);
    suit.play->hurt_player(20);
    EXPECT_FLOAT_EQ(suit.player.vitals.health, 96);
    EXPECT_FLOAT_EQ(suit.player.vitals.armor, 7);
    const Playground plate(hall(BspFormat::Bsp29).add_point("item_armor2", "origin 0,0,0"));
    plate.run(0.1F);
    plate.play->hurt_player(50);
    EXPECT_FLOAT_EQ(plate.player.vitals.health, 80);
    EXPECT_FLOAT_EQ(plate.player.vitals.armor, 120);
}

TEST(Chargers, GiveTenASecondUntilTheyAreEmpty) {
    const Playground ground(hall().add({{{30, -10, 40}, {34, 10, 70}}}, "func_healthcharger"));
    ground.play->hurt_player(90);
    ground.run(1, {.use = true});
    EXPECT_EQ(ground.player.vitals.health, 20);
    ground.run(9, {.use = true});
    EXPECT_EQ(ground.player.vitals.health, 50);
    EXPECT_TRUE(ground.brush("func_healthcharger").toggled);
}

TEST(Keys, OpenQuakesDoorsOnceEach) {
    Playground ground(hall(BspFormat::Bsp29)
                          .add(kBlockAhead, "func_door", "spawnflags 16 angle -1")
                          .add_point("item_key1", "origin 0,500,24"));
    ground.run(1, kForward);
    EXPECT_EQ(ground.printed(), "You need the silver key");
    EXPECT_EQ(ground.place_of("func_door").z, 0);
    ground.put({0, 500, 0});
    ground.run(0.1F);
    ground.put({0, 0, 0});
    ground.run(1, kForward);
    EXPECT_GT(ground.place_of("func_door").z, 10);
    EXPECT_EQ(ground.player.vitals.carried, 0);
}

TEST(Damage, AddsUpInWhatTheHostShoots) {
    const Playground ground(
        hall()
            .add(kBlockAhead, "func_breakable", "health 30 target bell")
            .add({{{900, -50, 0}, {910, 50, 100}}}, "func_button", "health 1 target bell")
            .add_point("trigger_relay", "targetname bell"));
    const auto shoot = [&] {
        const uint32_t hit = ground.play->shoot({0, 0, 50}, {2000, 0, 50}, 20);
        ground.run(0.5F);
        return hit;
    };
    EXPECT_EQ(shoot(), ground.entity("func_breakable"));
    EXPECT_EQ(ground.fired("bell"), 0);
    shoot();
    EXPECT_EQ(ground.fired("bell"), 1);
    EXPECT_EQ(shoot(), ground.entity("func_button"));
    EXPECT_EQ(ground.fired("bell"), 2);
}

TEST(Damage, ComesFromTheUseKeyOnlyForAHostThatAsks) {
    const Playground ground(
        hall().add({{{900, -50, 0}, {910, 50, 100}}}, "func_breakable", "health 500"));
    ground.use();
    EXPECT_TRUE(ground.brush("func_breakable").visible);
    ground.run(kStep, {.use = true, .use_shoots = true});
    EXPECT_FALSE(ground.brush("func_breakable").visible);
}

TEST(Explosions, HurtByDistanceWhatTheyCanSee) {
    const Playground ground(
        hall()
            .add({{{-10, 160, 0}, {10, 170, 80}}}, "func_breakable", "targetname near health 20")
            .add({{{40, 90, 0}, {44, 110, 200}}}, "func_wall")
            .add({{{60, 90, 30}, {70, 110, 50}}}, "func_breakable", "targetname hidden health 1")
            .add_point("env_explosion", "targetname bomb iMagnitude 100 origin 0,100,36"));
    ground.signal("bomb");
    ground.run(0.1F);
    EXPECT_NEAR(ground.player.vitals.health, 100 - (100 - 100 / 2.5), 0.5);
    EXPECT_FALSE(ground.brush("near").visible);
    EXPECT_TRUE(ground.brush("hidden").visible);
    EXPECT_FALSE(ground.play->fire("bomb") > 0 && !ground.play->step({}).empty())
        << "it goes off once";
}

TEST(Lasers, BurnAPlayerWhoIsInThem) {
    const Playground ground(
        game_with_models(
            hall()
                .add_point("info_target", "targetname end origin 0,200,40")
                .add_point("env_laser", "texture a.spr LaserTarget end damage 30 origin 0,-200,40"))
            .scene());
    ground.run(1);
    EXPECT_NEAR(ground.player.vitals.health, 70, 3.1);
}

}  // namespace
}  // namespace leafcast::test
