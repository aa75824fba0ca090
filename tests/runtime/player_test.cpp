#include "leafcast/scene/map/cameras.h"
#include "support/playground.h"
#include "support/walks.h"

namespace leafcast::test {
namespace {

TestBox block(float from_x, float top, float bottom = 0) {
    return {{{from_x, -500, bottom}, {2000, 500, top}}, 0, {}};
}

float peak_of(Playground& ground, const Controls& controls) {
    float peak = 0;
    for (int step = 0; step < 60; ++step) {
        ground.run(kStep, controls);
        peak = std::max(peak, ground.feet().z);
    }
    return peak;
}

TEST(Player, SpeedsUpAndSlowsByTheGamesNumbers) {
    Playground ground(hall());
    ground.run(kStep, kForward);
    EXPECT_NEAR(ground.player.velocity.x, 10 * 320 * kStep, 0.01);
    ground.run(1, {{1, 1, 0}});
    EXPECT_NEAR(length(ground.player.velocity), 320, 0.5);
    ground.run(kStep);
    EXPECT_NEAR(length(ground.player.velocity), 320 * (1 - 4 * kStep), 0.5);
    ground.run(0.6F);
    EXPECT_EQ(ground.player.velocity, vec3(0));
    EXPECT_NEAR(ground.player.eye().z, 64, 0.1);
}

TEST(Player, FallsAndJumpsByThem) {
    Playground ground(hall());
    EXPECT_NEAR(peak_of(ground, {.jump = true}), 45, 0.1);
    EXPECT_LT(peak_of(ground, {.jump = true}), 0.1) << "the key must be let go first";
    ground.play->fly_to({{0, 0, 900}});
    ground.play->land();
    ground.run(1);
    EXPECT_NEAR(ground.player.eye().z, 900 - 800 / 2.0, 0.1);
}

TEST(Player, ClimbsAStairOfEighteenUnitsAndNoMore) {
    for (const float height : {18.0F, 18.5F}) {
        Playground ground(hall().add(block(100, height), "func_wall"));
        float eye = ground.player.eye().z;
        for (int step = 0; step < 60; ++step) {
            ground.run(kStep, kForward);
            EXPECT_LT(ground.player.eye().z - std::exchange(eye, ground.player.eye().z), 5);
        }
        EXPECT_NEAR(ground.feet().z, height == 18 ? 18 : 0, 0.1);
        EXPECT_EQ(ground.feet().x > 200, height == 18);
    }
}

TEST(Player, StandsOnASlopeOfUpToFortyFiveDegrees) {
    for (const int degrees : {45, 46}) {
        Playground ground(hall().add({{{-800, -500, -16}, {800, 500, 0}}, 0, {}}, "func_rotating",
                                     formatted("origin 500,0,0 angles {},0,0", -degrees)));
        ground.put({800, 0, 330});
        ground.run(0.5F);
        const vec3 rested = ground.feet();
        ground.run(2);
        EXPECT_EQ(distance(ground.feet(), rested) < 0.01F, degrees == 45);
        ground.run(1, kForward);
        EXPECT_EQ(ground.feet().z > 400, degrees == 45);
    }
}

TEST(Player, SlidesAlongAWallAndRestsInACorner) {
    Playground ground(hall());
    ground.put({2000, 1500, 0}, 45);
    ground.run(1, kForward);
    EXPECT_GT(ground.feet().y, 1650);
    ground.run(4, kForward);
    EXPECT_THAT(ground.feet(), IsNear(vec3(2032, 2032, 0), 0.2));
}

TEST(Player, CrouchesUnderALowCeilingAndStaysDownThere) {
    Playground ground(hall().add(block(100, 200, 40), "func_wall"));
    ground.run(1, kForward);
    EXPECT_LT(ground.feet().x, 84);
    ground.run(1.5F, {.move = {1, 0, 0}, .crouch = true});
    EXPECT_GT(ground.feet().x, 150);
    EXPECT_NEAR(ground.player.velocity.x, 320 / 3.0, 1);
    ground.run(1);
    EXPECT_NEAR(ground.player.eye().z, 30, 0.1);
    ground.run(3, {{-1, 0, 0}});
    EXPECT_NEAR(ground.player.eye().z, 64, 0.1);
}

TEST(Player, JumpsEighteenUnitsHigherByCrouchingInTheAir) {
    Playground ground(hall());
    ground.run(kStep, {.jump = true});
    EXPECT_NEAR(peak_of(ground, {.crouch = true}), 63, 0.1);
}

TEST(Player, DoesNotCrouchInQuake) {
    Playground ground(hall(BspFormat::Bsp29));
    ground.run(1, {.crouch = true});
    EXPECT_NEAR(ground.player.eye().z, 46, 0.1);
}

TEST(Player, SinksSwimsAndClimbsOutOntoTheBank) {
    Playground ground(
        hall()
            .add({{{-2000, -500, 0}, {1000, 500, 400}}, 0, {}}, "func_water", "skin -3")
            .add(block(1000, 408), "func_wall"));
    ground.put({0, 0, 200});
    ground.run(1);
    EXPECT_EQ(ground.player.depth, Depth::Eyes);
    EXPECT_NEAR(ground.player.velocity.z, -48, 1);
    ground.run(2, kForward);
    EXPECT_NEAR(ground.player.velocity.x, 256, 1);
    ground.run(3, {.jump = true});
    EXPECT_GT(ground.player.eye().z, 400);
    for (int step = 0; step < 200; ++step)
        ground.run(kStep, {.move = {1, 0, 0}, .jump = ground.feet().x < 900});
    EXPECT_NEAR(ground.feet().z, 408, 0.1);
}

TEST(Player, FliesThroughWallsAndSetsNothingOff) {
    Playground ground(hall()
                          .add(block(100, 200), "func_door", "angle -1")
                          .add(block(50, 200), "trigger_push", "speed 900 angle 180"));
    ground.play->fly_to({{0, 0, 64}});
    ground.run(6, kForward);
    EXPECT_THAT(ground.player.eye(), IsNear(vec3(3000, 0, 64), 0.5));
    EXPECT_EQ(ground.place_of("func_door"), vec3(0));
    EXPECT_FALSE(ground.play->land());
}

TEST(Player, WhoStartsInTheFloorIsLiftedOutOfIt) {
    TestMap map = hall();
    map.entities.clear();
    const Playground ground(map.add_point("info_player_start", "origin 0,0,0"));
    EXPECT_THAT(ground.feet(), IsNear(vec3(0), 0.1));
}

TEST(Player, MovesAlikeAtAnyFrameRateAndSmoothlyBetweenSteps) {
    for (const int rate : {24, 60, 144, 500}) {
        Playground ground(hall());
        float last = 0;
        for (int frame = 1; frame <= 2 * rate; ++frame) {
            ground.play->advance(1.0F / static_cast<float>(rate), kForward);
            const float now = ground.play->camera().eye.x;
            if (frame > rate) {
                EXPECT_NEAR((now - last) * static_cast<float>(rate), 320, 1);
            }
            last = now;
        }
        EXPECT_NEAR(last, 618.5, 1);
        EXPECT_NEAR(ground.level.world().time(), 2, 0.001);
    }
}

TEST(Player, TakesAPitchOf351AsLookingUp) {
    Player player{.angles = {351, -10, 0}};
    player.turn(0, 0);
    EXPECT_THAT(player.angles, IsAt(vec3(-9, 350, 0)));
    player.turn(-200, 0);
    EXPECT_EQ(player.angles.x, -89);
}

TEST(Player, KeepsAPressThatFallsBetweenTwoSteps) {
    Playground ground(hall());
    ground.play->advance(0.002F, {.jump = true});
    ground.play->advance(0.1F, {});
    EXPECT_GT(ground.feet().z, 10);
}

void expect_fine_walks(const Scene& scene, uint32_t first_seed, uint32_t count) {
    const std::vector<Camera> starts = player_starts(scene);
    for (uint32_t seed = first_seed; seed < first_seed + count; ++seed) {
        const RunningLevel running(scene);
        const RunningPlay play(running.world());
        const Fate fate = wander(*play, starts[seed % starts.size()], seed);
        const vec3 end = play->player().origin;
        EXPECT_EQ(fate, Fate::Fine)
            << "seed " << seed << " at " << end.x << " " << end.y << " " << end.z;
    }
}

TEST(Walks, InTheSampleEndWell) {
    expect_fine_walks(scene_on_disk(sample_map()), 0, 10);
}

TEST_F(Corpus, AThousandWalksOfAMinuteEndWell) {
    constexpr uint32_t kWalksAMap = 22;
    uint32_t walks = 0;
    for (const Path& map : maps()) {
        SCOPED_TRACE(map);
        const Scene scene = scene_on_disk(map, kBare);
        if (player_starts(scene).empty() || scene.brush_models[0].hulls[0] == kNoHull) continue;
        expect_fine_walks(scene, walks, kWalksAMap);
        walks += kWalksAMap;
    }
    RecordProperty("walks", static_cast<int>(walks));
    EXPECT_GE(walks, 1000U);
}

}  // namespace
}  // namespace leafcast::test
