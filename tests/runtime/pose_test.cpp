#include "leafcast/runtime/pose.h"

#include "support/test_models.h"

namespace leafcast::test {
namespace {

TEST_F(Corpus, BoundsHoldEveryPoseOfEveryModel) {
    int models = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus)) {
        const std::string name = entry.path().filename().string();
        if (!name.ends_with(".mdl") || name.ends_with("T.mdl") ||
            as_text(read_file(entry.path())).starts_with("IDSQ"))
            continue;
        const RunningLevel running(scene_on_disk(entry.path()));
        const Model model = running.level().model(0);
        std::vector<Transform> bones(model.bones.size());
        for (uint32_t index = 0; index < model.sequences.size(); index += 7) {
            const Box bounds = bounds_of(model, index, bones).grown(0.01F);
            const Playback playback{.sequence = index, .blend = {0.4F, 0.7F}};
            const Box posed =
                Box::around(our_points(model, playback, frame_at(model, playback, 0.37F)));
            EXPECT_TRUE(bounds.contains(posed.min) && bounds.contains(posed.max))
                << entry.path() << ", sequence " << index;
        }
        ++models;
    }
    EXPECT_GT(models, 100);
}

/// One bone that moves along X by its track, in three frames and two blends.
class OneBone : public testing::Test {
protected:
    OneBone() {
        model.bones = bones;
        model.controllers = controllers;
        model.sequences = sequences;
        model.motion = motion;
        model.events = events;
        model.attachments = attachments;
    }

    vec3 tip_at(const Playback& playback, float time) {
        std::array<Transform, 1> room;
        return Pose(model, playback, frame_at(model, playback, time), {}, room).attachment(0);
    }

    std::vector<Bone> bones{{kNone, {0, 0, 5, 0, 0, 0}, {0.5F, 1, 1, 1, 1, 1}, {}}};
    std::vector<Controller> controllers{{0, 5, 2, -90, 90, false}};
    std::vector<Sequence> sequences{{.frames_per_second = 2,
                                     .frames = 3,
                                     .first = 0,
                                     .blends = {2, 1},
                                     .loops = true,
                                     .events = {0, 1}}};
    // The first blend's run has two values for three frames, and the second's one.
    std::vector<int16_t> motion{24, 0, 0, 0, 0, 0, 18, 0, 0, 0, 0, 0, 0x0302, 0, 20, 0x0301, 200};
    std::vector<Event> events{{1, 1004, {}}};
    std::vector<Attachment> attachments{{0, {1, 0, 0}}};
    Model model;
};

TEST_F(OneBone, MovesBetweenFramesAndLoopsOrStops) {
    EXPECT_THAT(tip_at({}, 0.25F), IsAt(vec3(6, 0, 5)));
    EXPECT_THAT(tip_at({}, 0.9F), IsAt(vec3(11, 0, 5)));
    EXPECT_THAT(tip_at({}, 1.25F), IsAt(vec3(6, 0, 5)));
    EXPECT_THAT(tip_at({.rate = -1}, 0.75F), IsAt(vec3(6, 0, 5)));
    sequences[0].loops = false;
    EXPECT_THAT(tip_at({}, 1.25F), IsAt(vec3(11, 0, 5)));
    sequences[0].held_axes = 1;
    EXPECT_THAT(tip_at({}, 1.25F), IsAt(vec3(1, 0, 5)));
}

TEST_F(OneBone, BlendsAndObeysItsControllerWithinItsRange) {
    EXPECT_THAT(tip_at({.blend = {0.25F, 0}}, 0), IsAt(vec3(26, 0, 5)));
    EXPECT_THAT(tip_at({.controllers = {0, 0, 180, 0, 0}}, 0), IsAt(vec3(0, 1, 5)));
    controllers[0].wraps = true;
    EXPECT_THAT(tip_at({.controllers = {0, 0, 180, 0, 0}}, 0), IsAt(vec3(-1, 0, 5)));
}

TEST_F(OneBone, FiresItsEventOnceALoop) {
    std::vector<int> steps;
    for (int step = 0; step < 7; ++step) {
        for_each_event(model, {}, 0.3F * static_cast<float>(step),
                       0.3F * static_cast<float>(step + 1),
                       [&](const Event&) { steps.push_back(step); });
    }
    EXPECT_EQ(steps.size(), 2U);
    EXPECT_EQ(steps.at(0), 1);
}

TEST_F(OneBone, PlayedOnceFiresItsEventOnce) {
    int fired = 0;
    for (const float from : {0.0F, 1.0F, 2.0F})
        for_each_event(model, {.once = true}, from, from + 1, [&](const Event&) { ++fired; });
    EXPECT_EQ(fired, 1);
}

TEST(Pose, AQuakeModelPlayedOnceHoldsItsLastPose) {
    const RunningLevel running(game_with_models({}).scene("/games/mod/square.mdl"));
    const Model model = running.level().model(0);
    const Playback playback{.sequence = 1, .once = true};
    const auto last = static_cast<float>(model.sequences[1].frames - 1);
    const float held = our_points(model, playback, frame_at(model, playback, 60))[0].x;
    EXPECT_EQ(held, our_points(model, playback, last)[0].x);
    EXPECT_NE(held, our_points(model, playback, 0)[0].x);
}

TEST(Pose, AQuakeModelMovesBetweenItsPosesAndBackToTheFirst) {
    const RunningLevel running(game_with_models({}).scene("/games/mod/square.mdl"));
    const Model model = running.level().model(0);
    const auto x_at = [&](float time) {
        return our_points(model, {.sequence = 1}, frame_at(model, {.sequence = 1}, time))[0].x;
    };
    EXPECT_NEAR(x_at(0.1F), 22, 0.01);
    EXPECT_NEAR(x_at(0.6F), 28, 0.01);
}

}  // namespace
}  // namespace leafcast::test
