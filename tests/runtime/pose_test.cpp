#include "leafcast/runtime/pose.h"

#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "support/test_figures.h"

namespace leafcast::test {
namespace {

/// Of every body's shapes at once.
std::vector<vec3> our_points(const Figure& figure, const Playback& playback, float frame) {
    std::vector<Transform> bones(figure.bones.size());
    const Pose pose(figure, playback, frame, {}, bones);
    std::vector<vec3> points;
    for (uint32_t i = 0; i < figure.shapes.back().points.end(); ++i)
        points.push_back(pose.point(i).position);
    return points;
}

std::vector<vec3> assimps_points(const aiScene& scene, const aiAnimation& animation, unsigned frame,
                                 const Sequence& sequence) {
    std::map<std::string, aiMatrix4x4> locals;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        locals[channel->mNodeName.C_Str()] = {aiVector3D(1), channel->mRotationKeys[frame].mValue,
                                              channel->mPositionKeys[frame].mValue};
    }
    // The game holds one bone still along some axes, and assimp leaves that to its caller.
    aiMatrix4x4& held = locals[animation.mChannels[sequence.held_bone]->mNodeName.C_Str()];
    for (unsigned axis = 0; axis < 3; ++axis) {
        if ((sequence.held_axes >> axis & 1U) != 0) held[axis][3] = 0;
    }
    std::vector<vec3> points;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
            aiMatrix4x4 place = bone->mOffsetMatrix;
            for (const aiNode* node = scene.mRootNode->FindNode(bone->mName);
                 locals.contains(node->mName.C_Str()); node = node->mParent) {
                place = locals[node->mName.C_Str()] * place;
            }
            for (const aiVertexWeight weight : std::span(bone->mWeights, bone->mNumWeights)) {
                const aiVector3D point = place * mesh->mVertices[weight.mVertexId];
                points.emplace_back(point.x, point.y, point.z);
            }
        }
    }
    return points;
}

size_t count_strays(const std::vector<vec3>& points, std::vector<vec3> among) {
    constexpr float kTolerance = 0.01F;
    std::ranges::sort(among, {}, &vec3::x);
    return static_cast<size_t>(std::ranges::count_if(points, [&](vec3 point) {
        return std::none_of(std::ranges::lower_bound(among, point.x - kTolerance, {}, &vec3::x),
                            std::ranges::upper_bound(among, point.x + kTolerance, {}, &vec3::x),
                            [&](vec3 other) { return distance(point, other) < kTolerance; });
    }));
}

/// At the middle frame of each blend of some sequences. Returns how many poses that was.
int check_against_assimp(const Path& path, size_t stride) {
    SCOPED_TRACE(path);
    Assimp::Importer importer;
    const aiScene* theirs = importer.ReadFile(path.string(), 0);
    EXPECT_NE(theirs, nullptr) << importer.GetErrorString();
    const RunningLevel running(scene_on_disk(path));
    const Figure figure = running.level().figure(0);
    int poses = 0;
    unsigned animation = 0;
    for (uint32_t index = 0; theirs && index < figure.sequences.size(); ++index) {
        const Sequence& sequence = figure.sequences[index];
        const int columns = sequence.blends[0];
        for (int blend = 0; blend < columns * sequence.blends[1]; ++blend, ++animation) {
            if (index % stride != 0) continue;
            const vec2 place = vec2(blend % columns, blend / columns) /
                               max(vec2(columns, sequence.blends[1]) - 1.0F, 1.0F);
            const uint32_t frame = sequence.frames / 2;
            const auto ours = our_points(figure, {.sequence = index, .blend = {place.x, place.y}},
                                         static_cast<float>(frame));
            const auto expected =
                assimps_points(*theirs, *theirs->mAnimations[animation], frame, sequence);
            EXPECT_EQ(count_strays(ours, expected) + count_strays(expected, ours), 0U)
                << "sequence " << index;
            ++poses;
        }
    }
    return poses;
}

TEST(Pose, AgreesWithAssimpOnTheSample) {
    EXPECT_EQ(check_against_assimp(LEAFCAST_CHECKOUT "/sample/models/pennant.mdl", 1), 1);
}

TEST_F(Corpus, PosesAgreeWithAssimp) {
    int poses = check_against_assimp(corpus / "assimp/models/man.mdl", 1);
    for (const char* name :
         {"hhdeath/models/player/zombie.mdl", "wizardwars/models/player/bear.mdl",
          "wizardwars/models/npc/villager_m.mdl", "vampireslayer/models/player/nina/nina.mdl",
          "sevenkewp/models/hlcoop_v2/hands/op4/v_m16a2.mdl", "assimp/models/multiple_roots.mdl",
          "hu3life/models/perna.mdl", "xashxt/models/props/recharger.mdl"}) {
        poses += check_against_assimp(corpus / name, 5);
    }
    EXPECT_GT(poses, 50);
}

TEST_F(Corpus, BoundsHoldEveryPoseOfEveryModel) {
    int models = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus)) {
        const std::string name = entry.path().filename().string();
        if (!name.ends_with(".mdl") || name.ends_with("T.mdl") ||
            as_text(read_file(entry.path())).starts_with("IDSQ"))
            continue;
        const RunningLevel running(scene_on_disk(entry.path()));
        const Figure figure = running.level().figure(0);
        std::vector<Transform> bones(figure.bones.size());
        for (uint32_t index = 0; index < figure.sequences.size(); index += 7) {
            const Box bounds = bounds_of(figure, index, bones).grown(0.01F);
            const Playback playback{.sequence = index, .blend = {0.4F, 0.7F}};
            const Box posed =
                Box::around(our_points(figure, playback, frame_at(figure, playback, 0.37F)));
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
        figure.bones = bones;
        figure.controllers = controllers;
        figure.sequences = sequences;
        figure.motion = motion;
        figure.events = events;
        figure.attachments = attachments;
    }

    vec3 tip_at(const Playback& playback, float time) {
        std::array<Transform, 1> room;
        return Pose(figure, playback, frame_at(figure, playback, time), {}, room).attachment(0);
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
    Figure figure;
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
        for_each_event(figure, {}, 0.3F * static_cast<float>(step),
                       0.3F * static_cast<float>(step + 1),
                       [&](const Event&) { steps.push_back(step); });
    }
    EXPECT_EQ(steps.size(), 2U);
    EXPECT_EQ(steps.at(0), 1);
}

TEST(Pose, AQuakeModelMovesBetweenItsPosesAndBackToTheFirst) {
    const RunningLevel running(game_with_figures({}).scene("/games/mod/square.mdl"));
    const Figure figure = running.level().figure(0);
    const auto x_at = [&](float time) {
        return our_points(figure, {.sequence = 1}, frame_at(figure, {.sequence = 1}, time))[0].x;
    };
    EXPECT_NEAR(x_at(0.1F), 22, 0.01);
    EXPECT_NEAR(x_at(0.6F), 28, 0.01);
}

}  // namespace
}  // namespace leafcast::test
