// The sample level's machines, worked as a player works them.
#include "support/playground.h"

namespace leafcast::test {
namespace {

class Sample : public testing::Test, protected Playground {
protected:
    Sample() : Playground(scene_on_disk(sample_map(), {.sounds = true})) {}

    bool hears(std::string_view name) {
        return std::ranges::any_of(play->heard(), [&](const Heard& voice) {
            return scene.sounds[voice.sound].name == name;
        });
    }
};

TEST_F(Sample, AButtonOpensTheGate) {
    put({-440, 128, 0}, 180);
    run(1, kForward);
    EXPECT_NEAR(feet().x, -512, 0.1) << "touching it does nothing";

    put({-470, 204, 0}, 180);
    use();
    EXPECT_TRUE(hears("buttons/button1.wav"));
    run(0.5F);
    EXPECT_TRUE(brush("func_button").toggled);
    EXPECT_TRUE(hears("doors/doormove1.wav"));
    run(1.3F);
    EXPECT_THAT(place_of("gate"), IsNear(vec3(0, 0, 112), 2.1));
    EXPECT_TRUE(hears("doors/doorstop1.wav"));
    EXPECT_FALSE(hears("doors/doormove1.wav"));
    EXPECT_FALSE(brush("func_button").toggled);

    put({-470, 128, 0}, 180);
    run(0.5F, kForward);
    EXPECT_LT(feet().x, -560);
    run(6);
    EXPECT_EQ(place_of("gate"), vec3(0));
}

TEST_F(Sample, TheLiftCarriesThePlayerToTheGallery) {
    put({260, -340, 0}, 270);
    for (int step = 0; step < 600 && feet().y > -390; ++step) run(kStep, kForward);
    EXPECT_TRUE(hears("plats/bigmove1.wav"));
    run(8);
    EXPECT_NEAR(feet().z, 128, 0.1) << "it stays up while it is stood on";
    player.angles.y = 180;
    run(0.4F, kForward);
    run(6);
    EXPECT_NEAR(feet().z, 128, 0.1);
    EXPECT_THAT(place_of("func_plat"), IsAt(vec3(0, 0, -120)));
}

TEST_F(Sample, TheLadderLeadsUpAndDown) {
    put({-160, -340, 0}, 270);
    run(0.5F, kForward);
    EXPECT_TRUE(player.on_ladder);
    const float height = feet().z;
    EXPECT_GT(height, 40);
    run(1);
    EXPECT_NEAR(feet().z, height, 0.01) << "it holds a player who rests";
    run(0.1F, {{-1, 0, 0}});
    EXPECT_NEAR(feet().z, height - 20, 0.5);
    run(1.5F, kForward);
    EXPECT_THAT(feet(), IsNear(vec3(-160, -432, 128), 0.5));
}

TEST_F(Sample, ThePortalLeadsToTheRoof) {
    put({0, -400, 128}, 270);
    for (int step = 0; step < 60 && feet().z < 200; ++step) run(kStep, kForward);
    run(0.5F);
    EXPECT_THAT(feet(), IsNear(vec3(640, -200, 280), 0.1));
    EXPECT_THAT(player.angles, IsAt(vec3(15, 150, 0)));
}

TEST_F(Sample, TheStepsLeadToADoorThatOpensAtATouch) {
    put({0, 240, 0}, 90);
    run(3, kForward);
    EXPECT_GT(feet().y, 500);
    EXPECT_NEAR(feet().z, 24, 0.1);
}

TEST_F(Sample, AClipBrushStopsThePlayerButNoRay) {
    const Collision collision = play->collision();
    EXPECT_FALSE(collision.sweep(Hull::Point, {40, 300, 130}, {180, 300, 130}).hit());
    EXPECT_NEAR(collision.sweep(Hull::Crouching, {40, 300, 130}, {180, 300, 130}).end.x,
                112 - 18 - 16, 0.1);
}

TEST_F(Sample, OneSwitchWorksTheLampAndThenTheFan) {
    const auto number = static_cast<size_t>(scene.entities[entity("lamp")].integer("style"));
    put({590, 204, 0}, 180);
    EXPECT_EQ(style(number), 0);
    use();
    run(0.5F);
    EXPECT_EQ(style(number), 264);
    EXPECT_FALSE(hears("fans/fan1.wav"));
    run(1);
    EXPECT_TRUE(hears("fans/fan1.wav"));
    EXPECT_LT(brush("fan").placement.forward.x, 0.99F);
    use();
    run(4);
    EXPECT_EQ(style(number), 0);
    EXPECT_FALSE(hears("fans/fan1.wav"));
}

}  // namespace
}  // namespace leafcast::test
