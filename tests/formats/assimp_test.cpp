// Models as we read and pose them, against another parser.
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "support/test_models.h"

namespace leafcast::test {
namespace {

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

/// Compares the middle frame of each blend of every `stride`th sequence, and returns how many poses
/// it compared.
int check_against_assimp(const Path& path, size_t stride) {
    SCOPED_TRACE(path);
    Assimp::Importer importer;
    const aiScene* theirs = importer.ReadFile(path.string(), 0);
    EXPECT_NE(theirs, nullptr) << importer.GetErrorString();
    const RunningLevel running(scene_on_disk(path));
    const Model model = running.level().model(0);
    int poses = 0;
    unsigned animation = 0;
    for (uint32_t index = 0; theirs && index < model.sequences.size(); ++index) {
        const Sequence& sequence = model.sequences[index];
        const int columns = sequence.blends[0];
        for (int blend = 0; blend < columns * sequence.blends[1]; ++blend, ++animation) {
            if (index % stride != 0) continue;
            const vec2 place = vec2(blend % columns, blend / columns) /
                               max(vec2(columns, sequence.blends[1]) - 1.0F, 1.0F);
            const uint32_t frame = sequence.frames / 2;
            const auto ours = our_points(model, {.sequence = index, .blend = {place.x, place.y}},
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

}  // namespace
}  // namespace leafcast::test
