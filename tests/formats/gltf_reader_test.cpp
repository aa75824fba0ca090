#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "leafcast/cook/framing.h"
#include "leafcast/export/gltf/gltf.h"
#include "leafcast/leaf/leaf_file.h"
#include "leafcast/runtime/models/rig_pose.h"
#include "support/billboard.h"
#include "support/console.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

std::vector<vec3> rigged_points(const Scene& scene, float time, uint32_t sequence = 0) {
    const RunningLevel running(scene);
    const Model model = running.level().model(0);
    const RigView rig = running.level().rig(0);
    std::vector<Transform> joints(rig.joints.size());
    const Playback playback{.sequence = sequence};
    const RigPose pose(model, rig, playback, frame_at(model, playback, time), {}, joints);
    std::vector<vec3> points;
    for (uint32_t i = 0; i < rig.points.size(); ++i) points.push_back(pose.point(i).position);
    const Box bounds =
        running.world().bounds_of({.playback = playback, .appearance = {}}).grown(0.01F);
    EXPECT_TRUE(std::ranges::all_of(points, [&](vec3 point) { return bounds.contains(point); }));
    return points;
}

class GltfLook : public EachBackend {
protected:
    /// The pixel at a fraction of the way across the middle row.
    static Rgba across(const Scene& scene, float part) {
        const Image image = picture(scene);
        return image.at(static_cast<size_t>(part * static_cast<float>(image.width)),
                        image.height / 2);
    }
};

TEST_P(GltfLook, ColoursOfPointsMaterialAndTextureMultiply) {
    Billboard board;
    board.primitive()["attributes"]["COLOR_0"] =
        board.add("VEC3", {1, 0, 1, 0, 1, 1, 0, 1, 1, 1, 0, 1});
    board.material()["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 0.2158,
                                                                   1};  // 128, with gamma
    board.paint({200, 200, 200, 0}, kWhite);
    const Scene scene = board.scene();
    EXPECT_THAT(across(scene, 0.25F), IsColor(vec3(150, 50, 100)));
    EXPECT_THAT(across(scene, 0.75F), IsColor(vec3(64, 191, 128)));
    EXPECT_THAT(board.game.warnings, testing::IsEmpty());
}

TEST_P(GltfLook, AlphaMasksOrBlendsAsTheMaterialSays) {
    Billboard board;
    board.paint({255, 0, 0, 51}, {255, 0, 0, 102});
    board.material()["alphaMode"] = "MASK";
    board.material()["alphaCutoff"] = 0.3;
    EXPECT_EQ(across(board.scene(), 0.25F), kSlate);
    EXPECT_THAT(across(board.scene(), 0.75F), IsColor(vec3(255, 0, 0)));
    board.material()["alphaMode"] = "BLEND";
    board.material()["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, 0.5};
    EXPECT_THAT(across(board.scene(), 0.75F), IsColor(mix(plain(kSlate), vec3(255, 0, 0), 0.2F)));
}

TEST_P(GltfLook, AMaskAlsoGoesByThePointsAlpha) {
    Billboard board;
    board.material()["alphaMode"] = "MASK";
    board.primitive()["attributes"]["COLOR_0"] =
        board.add("VEC4", {1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0});
    const Scene scene = board.scene();
    EXPECT_EQ(across(scene, 0.45F), kSlate);
    EXPECT_THAT(across(scene, 0.55F), IsColor(vec3(255)));
}

TEST_P(GltfLook, WhatExportersReallyWriteLooksLikeThePlainFile) {
    Billboard board;
    board.paint(kClay, kWall);
    const Image plain = picture(board.scene());
    board.game.files["/games/mod/models/props/a+b.png"] =
        board.game.files["/games/mod/models/Two Halves.PNG"];
    board.json["images"][0]["uri"] = "a+b.png";
    board.primitive()["material"] = 0.0;
    board.primitive()["attributes"]["TEXCOORD_0"] = 1.0;
    board.json["bufferViews"][1]["byteOffset"] = 48.0;
    board.json["nodes"].push_back({{"children", {0}}, {"scale", {9, 9, 9}}});
    board.json["extensionsRequired"] = {"KHR_lights_punctual",
                                        "KHR_materials_pbrSpecularGlossiness"};
    board.material().erase("pbrMetallicRoughness");
    board.material()["extensions"]["KHR_materials_pbrSpecularGlossiness"]["diffuseTexture"]
                    ["index"] = 0;
    EXPECT_TRUE(picture(board.scene()).pixels == plain.pixels);
    board.primitive()["material"] = 0.5;
    EXPECT_THAT(board.try_scene(), FailsWith(Code::BadValue, "material is 0.5"));
}

TEST_P(GltfLook, BacksShowOnlyIfAskedAndAMirrorKeepsTheFront) {
    Billboard board;
    const Camera behind{{200, 0, 0}, {0, 180, 0}};
    board.json["nodes"][0]["scale"] = {1, 1, -1};
    EXPECT_THAT(middle(board.scene()), IsColor(vec3(255)));
    EXPECT_EQ(middle(board.scene(), behind), kSlate);
    board.material()["doubleSided"] = true;
    EXPECT_THAT(middle(board.scene(), behind), IsColor(vec3(255)));
}

TEST(GltfIn, ThatHasLostItsLastBytesIsRefused) {
    const Buffer whole = export_glb(scene_of(TestMap()), {}).value();
    MemoryGame game;
    // Up to three bytes may be only padding.
    for (const ptrdiff_t lost : {4, 5, 8, 9, 40}) {
        game.files["/a/map.glb"].assign(whole.begin(), whole.end() - lost);
        EXPECT_THAT(game.try_scene("/a/map.glb", kWithGltf),
                    FailsWith(Code::Truncated, "cut short"))
            << lost;
    }
}

TEST_P(GltfLook, AnExportedMapComesBackLookingTheSame) {
    const Scene map = scene_on_disk(sample_map());
    MemoryGame game;
    game.files["/a/map.glb"] = export_glb(map, {}).value();
    for (const SceneOptions& options : {kWithGltf, kWithWorlds}) {
        const Scene again = game.scene("/a/map.glb", options);
        EXPECT_EQ(again.land.empty(), options == kWithGltf);
        EXPECT_THAT(again.start.eye, IsAt(map.start.eye));
        const double db = psnr(shrunk(draw(GetParam(), again, again.start), 8),
                               shrunk(draw(GetParam(), map, map.start), 8));
        RecordProperty(again.land.empty() ? "as_a_model" : "as_a_world", std::to_string(db));
        EXPECT_GT(db, 30);
    }
}

ON_EACH_BACKEND(GltfLook);

TEST(GltfIn, TheConsoleGetsEachPointsColourEvenThroughTheNearPlane) {
    Billboard board;
    board.primitive()["attributes"]["COLOR_0"] =
        board.add("VEC3", {1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0});
    const std::vector<std::byte> block =
        read_leaf(write_leaf(for_console(board.scene()).block)).value();
    TestConsole console(Level::in(block));
    for (const Camera& camera : {Camera{vec3(0), vec3(0)}, Camera{{80, 0, 0}, {0, 70, 0}}}) {
        const SentFrame frame = console.send(camera);
        EXPECT_EQ(frame.fault, "");
        ASSERT_EQ(frame.strips.size(), 2U);
        for (const SentStrip& strip : frame.strips) {
            for (const SentVertex& vertex : strip.vertices)
                EXPECT_NEAR(vertex.color & 255, 255 * vertex.u, 1.5) << "blue rises with u";
        }
    }
}

TEST(GltfIn, NodesMoveByLinesStepsAndSplines) {
    Billboard board;
    board.json["nodes"][1]["translation"] = {0, 2.54, 0};
    board.animate("translation", "LINEAR", "VEC3", {0, 0, 0, 2.54F, 0, 0});
    board.animate("scale", "STEP", "VEC3", {2, 1, 1, 3, 3, 3});
    board.animate("rotation", "LINEAR", "VEC4", {0, 0, 0, 1, 0, 0.7071068F, 0, 0.7071068F});
    board.animate("translation", "CUBICSPLINE", "VEC3",
                  {0, 0, 0, 0, 0, 0, 2.54F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    const Scene scene = board.scene();
    EXPECT_THAT(rigged_points(scene, 0.5F, 0)[0], IsAt(vec3(125, 100, 0)));
    EXPECT_THAT(rigged_points(scene, 2.5F, 0)[0], IsAt(vec3(125, 100, 0)));
    EXPECT_THAT(rigged_points(scene, 1.9F, 1)[0], IsAt(vec3(200, 100, 0)));
    EXPECT_THAT(rigged_points(scene, 1, 2)[0], IsAt(vec3(0, 141.42F, 0)));
    EXPECT_THAT(rigged_points(scene, 1, 3)[0], IsAt(vec3(125, 100, 0)));
}

TEST(GltfIn, AnEntityMayNameOneAsItsModel) {
    Billboard board;
    board.game =
        MemoryGame(TestMap().add_point("cycler", "model models/props/board.gltf origin -50,0,0"));
    board.paint({0, 200, 0, 255}, {0, 200, 0, 255});
    const Image image = draw(Backend::Soft, board.try_scene(MemoryGame::kMap).value(), {});
    EXPECT_THAT(image.at(image.width / 2, image.height / 2), IsColor(vec3(0, 200, 0)));
}

TEST(GltfIn, ALevelStopsReadingThemAfterSeveralThatAreTooLarge) {
    TestMap map;
    for (int i = 0; i < 6; ++i) map.add_point("cycler", formatted("model {}.gltf", i));
    MemoryGame game(map);
    for (int i = 0; i < 6; ++i)
        game.files[formatted("/games/mod/{}.gltf", i)] = bytes_of(
            R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"componentType": 5126, "type": "VEC3", "count": 44000000}]})");
    game.scene(MemoryGame::kMap, kWithGltf);
    ASSERT_EQ(game.warnings.size(), 6U);
    EXPECT_THAT(game.warnings[0].message, testing::Not(testing::HasSubstr("in one level")));
    EXPECT_THAT(game.warnings[5].message, testing::HasSubstr("glTF in one level"));
}

TEST(GltfIn, WhatIsNotShownIsNamed) {
    Billboard board;
    board.paint(kWhite, kWhite);
    board.json["images"][0]["uri"] = "../../../../secret.png";
    board.game.files["/secret.png"] = board.game.files.begin()->second;
    board.json["extensionsUsed"] = {"KHR_lights_punctual"};
    board.material()["normalTexture"]["index"] = 0;
    board.primitive()["targets"][0]["POSITION"] = 0;
    EXPECT_TRUE(board.try_scene());
    ASSERT_EQ(board.game.warnings.size(), 2U);
    EXPECT_THAT(board.game.warnings[0].message,
                testing::HasSubstr("secret.png shows a checkerboard"));
    EXPECT_EQ(board.game.warnings[1].message,
              "not shown: KHR_lights_punctual, morph targets, normal maps");
    board.json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
    EXPECT_THAT(board.try_scene(),
                FailsWith(Code::UnsupportedVersion, "needs KHR_draco_mesh_compression"));
}

TEST(GltfIn, ALargeTextureShrinks) {
    Billboard board;
    board.paint(kClay, kWall);
    board.game.files["/games/mod/models/Two Halves.PNG"] =
        encode_png(Image(8192, 8, kClay)).value();
    const Scene scene = board.scene();
    EXPECT_THAT(board.game.warnings, testing::IsEmpty());
    EXPECT_EQ(scene.textures.at(0).image().at(4095, 3), kClay);
    EXPECT_EQ(scene.textures[0].width, 4096U);
}

TEST(GltfIn, AOneSidedModelIsFirstSeenFromWhereItShows) {
    Billboard board;
    for (const double turn : {0.0, 0.7071, 1.0, -0.7071}) {
        board.json["nodes"][0]["rotation"] = {0, turn, 0, std::sqrt(1 - turn * turn)};
        Scene scene = board.scene();
        start_where_it_shows(scene);
        const Camera camera = framed(scene.start, RunningLevel(scene).level(), scene.actors[0], 1);
        const Image image = draw(Backend::Soft, scene, camera);
        EXPECT_NE(image.at(image.width / 2, image.height / 2), kSlate) << turn;
    }
}

TEST(GltfIn, DamageIsRefusedByName) {
    const auto with = [](const std::string& place, const nlohmann::json& value) {
        Billboard board;
        board.json[nlohmann::json::json_pointer(place)] = value;
        return board.try_scene();
    };
    EXPECT_THAT(with("/nodes/1/children/0", 0), FailsWith(Code::BadTree, "reached twice"));
    EXPECT_THAT(with("/nodes/1/mesh", 7), FailsWith(Code::BadIndex, "mesh 7"));
    EXPECT_THAT(with("/accessors/0/count", 5), FailsWith(Code::Truncated, "accessor"));
    EXPECT_THAT(with("/accessors/0/count", 1LL << 40), FailsWith(Code::OverLimit, "elements"));
    EXPECT_THAT(with("/accessors/1/count", 3),
                FailsWith(Code::BadValue, "3 of TEXCOORD_0 for 4 points"));
    EXPECT_THAT(with("/nodes/0/scale", {1e30, 1, 1}), FailsWith(Code::BadValue, "limit"));
    EXPECT_THAT(with("/buffers/0", {{"uri", "lost.bin"}, {"byteLength", 80}}),
                FailsWith(Code::BadValue, "lost.bin"));
}

TEST(GltfIn, WhatStockViewersForgiveIsRead) {
    Billboard board;
    board.json["buffers"] = {{{"uri", "board.bin"}, {"byteLength", board.bin.size()}},
                             {{"uri", "unused.bin"}, {"byteLength", 80}}};
    board.bin.resize(board.bin.size() + 4);
    board.json["materials"][0]["extras"]["outline"] = "black";
    EXPECT_TRUE(board.try_scene());
}

TEST(GltfIn, NestingHasALimitThatQuotedBracketsDoNotCountToward) {
    Billboard board;
    board.json["asset"]["generator"] = "\"" + std::string(300, '[');
    EXPECT_TRUE(board.try_scene());
    board.json["extras"] = nlohmann::json::parse(std::string(300, '[') + std::string(300, ']'));
    EXPECT_THAT(board.try_scene(), FailsWith(Code::OverLimit, "levels of JSON"));
}

// Only the sanitizers can show that a rig which is accepted is harmless.
TEST(GltfIn, ARigThatWasTamperedWithIsRefusedOrHarmless) {
    Billboard board;
    board.animate("rotation", "LINEAR", "VEC4", {0, 0, 0, 1, 0, 1, 0, 0});
    const std::vector<std::byte> whole = cook(board.scene());
    const std::span<const std::byte> models = Level::in(whole).model_blocks;
    int refused = 0;
    for (size_t at = 0; at < models.size(); at += 4) {
        for (const uint32_t value : {0U, 300U, 0x7fc00000U}) {
            std::vector<std::byte> block = whole;
            std::memcpy(block.data() + (models.data() - whole.data()) + at, &value, 4);
            Result<std::vector<std::byte>> read = read_leaf(write_leaf(block));
            refused += read ? 0 : 1;
            if (read)
                draw(Backend::Soft, RunningLevel(std::move(*read)), {},
                     {.width = 32, .height = 24, .threads = 1});
        }
    }
    EXPECT_GT(refused, 100);
}

/// Skinning done plainly, on assimp's reading of a file whose channels are still, or share their
/// times.
class AssimpRig {
public:
    explicit AssimpRig(const Path& file) : scene_(*importer_.ReadFile(file.string(), 0)) {}

    [[nodiscard]] const aiNodeAnim& channel() const {
        const aiAnimation& animation = *scene_.mAnimations[0];
        return *std::ranges::max(std::span(animation.mChannels, animation.mNumChannels), {},
                                 &aiNodeAnim::mNumRotationKeys);
    }

    [[nodiscard]] std::vector<vec3> points_at(unsigned key) const {
        const aiMesh& mesh = *scene_.mMeshes[0];
        std::vector<vec3> points(mesh.mNumVertices, vec3(0));
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const aiMatrix4x4 matrix =
                place_of(scene_.mRootNode->FindNode(bone->mName), key) * bone->mOffsetMatrix;
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                const aiVector3D point = matrix * mesh.mVertices[weight.mVertexId];
                points[weight.mVertexId] +=
                    vec3(point.x, -point.z, point.y) * weight.mWeight / 0.0254F;
            }
        }
        return points;
    }

private:
    [[nodiscard]] aiMatrix4x4 place_of(const aiNode* node, unsigned key) const {
        if (!node) return {};
        aiMatrix4x4 own = node->mTransformation;
        const aiAnimation& animation = *scene_.mAnimations[0];
        for (const aiNodeAnim* each : std::span(animation.mChannels, animation.mNumChannels)) {
            if (each->mNodeName != node->mName) continue;
            own = {
                each->mScalingKeys[std::min(key, each->mNumScalingKeys - 1)].mValue,
                aiQuaternion(each->mRotationKeys[std::min(key, each->mNumRotationKeys - 1)].mValue)
                    .Normalize(),
                each->mPositionKeys[std::min(key, each->mNumPositionKeys - 1)].mValue};
        }
        return place_of(node->mParent, key) * own;
    }

    Assimp::Importer importer_;
    const aiScene& scene_;
};

TEST_F(Corpus, GltfSkinsMoveAsAssimpHasThem) {
    for (const char* name : {"CesiumMan.glb", "RiggedSimple.glb", "simple_skin.gltf"}) {
        const Scene scene = scene_on_disk(corpus / "gltf" / name, kWithGltf);
        EXPECT_FALSE(scene.textures[0].missing);
        const AssimpRig theirs(corpus / "gltf" / name);
        const aiNodeAnim& channel = theirs.channel();
        for (const unsigned key :
             {0U, channel.mNumRotationKeys / 3, channel.mNumRotationKeys / 2}) {
            const std::vector<vec3> wanted = theirs.points_at(key);
            const float margin = length(Box::around(wanted).size()) / 500;
            for (const vec3 point : rigged_points(
                     scene, static_cast<float>(channel.mRotationKeys[key].mTime / 1000))) {
                ASSERT_TRUE(std::ranges::any_of(
                    wanted, [&](vec3 other) { return distance(point, other) < margin; }))
                    << name << " at key " << key;
            }
        }
    }
}

}  // namespace
}  // namespace leafcast::test
