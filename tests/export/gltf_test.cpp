#include <glm/gtc/color_space.hpp>

#include "export/glb.h"
#include "leafcast/runtime/pose.h"
#include "support/pictures.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

using Json = Glb::Json;
using testing::ElementsAre;

/// Blotches, which differ on the two sides of every edge.
Rgba blotchy(int s, int t) {
    const auto value = static_cast<uint8_t>(40 + (s * s * 7 + t * 5) % 4 * 60);
    return {value, value, value, 255};
}

TEST(Gltf, PutsEntitiesInMetresWithYUpAndKeepsTheirKeys) {
    TestMap map;
    map.add({{{0, 0, 0}, {10, 20, 30}}}, "func_rotating",
            "targetname caf\xe9 origin 100,0,50 angles 0,90,0 a 1 a 2 \xff x \xfe y");
    map.add({{vec3(0), vec3(8)}}, "trigger_once").add_point("light", "origin 1,2,3");
    const Glb glb(scene_of(map));
    const std::string name = "caf\xef\xbf\xbd";
    const Box box = Box::around(glb.corners_of(name));
    EXPECT_THAT(box.min, IsAt(vec3(80, 0, 50)));
    EXPECT_THAT(box.max, IsAt(vec3(100, 10, 80)));
    const Json& keys = glb.named("nodes", name)["extras"];
    EXPECT_EQ(keys["classname"], "func_rotating");
    EXPECT_EQ(keys["a"], "1");
    EXPECT_EQ(keys["a#1"], "2");
    EXPECT_EQ(keys.size(), 9U);
    EXPECT_FALSE(glb.named("nodes", "trigger_once_2").contains("mesh"));
    EXPECT_NEAR(glb.named("nodes", "light_3")["translation"][1], 3 * 0.0254, 1e-6);
}

TEST(Gltf, FacesAreCounterclockwiseAndLeaveNoCracks) {
    TestMap map;
    map.room = {{{-100, -75, -60}, {130, 90, 50}}, 0, {{0, blotchy}}};
    const std::vector<vec3> corners = Glb(scene_of(map)).corners_of("worldspawn");
    EXPECT_GT(corners.size(), 1000U);
    std::map<std::array<float, 6>, int> open_edges;
    double volume = 0;
    for (size_t i = 0; i < corners.size(); ++i) {
        const vec3 a = corners[i];
        const vec3 b = corners[i / 3 * 3 + (i + 1) % 3];
        ++open_edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
        --open_edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
        if (i % 3 == 0) volume += dot(cross(a, b), corners[i + 2]) / 6;
    }
    EXPECT_TRUE(std::ranges::all_of(open_edges, [](const auto& edge) { return edge.second == 0; }));
    EXPECT_NEAR(volume, -230 * 165 * 110, 10) << "a room faces inward";
}

TEST(Gltf, TextureTimesVertexColourIsTheGamesPixel) {
    for (const int sample : {20, 100, 255}) {
        const Glb glb(scene_of(
            {.textures = {{"clay", kClay}},
             .room = {{vec3(-128), vec3(128)}, 0, {flat_light(static_cast<uint8_t>(sample))}}}));
        const Json& primitive = glb.primitives_of("worldspawn")[0];
        const Json& material = glb.at("materials", primitive["material"]);
        EXPECT_TRUE(material["extensions"].contains("KHR_materials_unlit"));
        EXPECT_EQ(glb.numbers(primitive["indices"]).size(), 36U) << "even light needs no cuts";
        const vec3 texel =
            plain(glb.image(material["pbrMetallicRoughness"]["baseColorTexture"]).at(0, 0));
        const vec3 shown =
            255.0F * convertLinearToSRGB(convertSRGBToLinear(texel / 255.0F) *
                                         vec3(glb.vectors(primitive["attributes"]["COLOR_0"])[0]));
        EXPECT_LT(distance(shown, lit(with_gamma(kClay), static_cast<float>(sample))), 3) << sample;
    }
}

TEST(Gltf, ThatIsPlainHasTheLightOnASecondUvSet) {
    TestMap map{.textures = {{"clay", kClay}}};
    map.room.lights = {
        {0, [](int s, int t) {
             return Rgba{static_cast<uint8_t>(s * 10), static_cast<uint8_t>(t * 10), 0, 255};
         }}};
    const Glb glb(scene_of(map), {.plain = true});
    const Json& primitive = glb.primitives_of("worldspawn")[0];
    const Json& material = glb.at("materials", primitive["material"]);
    EXPECT_FALSE(material.contains("extensions") || primitive["attributes"].contains("COLOR_0"));
    EXPECT_THAT(glb.image(material["pbrMetallicRoughness"]["baseColorTexture"]).at(0, 0),
                IsColor(with_gamma(kClay)));
    const Image atlas = glb.image(material["occlusionTexture"]);
    const std::vector<vec4> places = glb.vectors(primitive["attributes"]["TEXCOORD_0"]);
    const std::vector<vec4> light_places = glb.vectors(primitive["attributes"]["TEXCOORD_1"]);
    ASSERT_EQ(places.size(), 24U);
    for (size_t i = 0; i < places.size(); ++i) {
        // A repeat of the texture is a luxel, and the first is at -8.
        const glm::uvec2 luxel = vec2(light_places[i]) * vec2(atlas.width, atlas.height);
        EXPECT_THAT(atlas.at(luxel.x, luxel.y), IsColor(vec3((vec2(places[i]) + 8.0F) * 10.3F, 0)));
    }
}

TEST(Gltf, HasMaskedAndTranslucentMaterialsDecalsSpritesAndASky) {
    TestMap map{.textures = {{"sky"},
                             {"{fence", kClay, kBlack,
                              [](int x, int) { return static_cast<uint8_t>(x < 8 ? 0 : 255); }},
                             {"glass", kClay}}};
    const auto box = [](float x, uint32_t texture) {
        return TestBox{{{x, -40, -40}, {x + 8, 40, 40}}, texture};
    };
    map.add(box(0, 1), "func_wall", "targetname fence rendermode 4 renderamt 255")
        .add(box(20, 2), "func_wall", "targetname glass rendermode 2 renderamt 51")
        .add(box(40, 2), "func_wall", "targetname wall");
    map.add_point("infodecal", "texture {fence origin 48,0,0")
        .add_point("env_glow",
                   "targetname glow model a.spr rendermode 5 renderamt 255 scale 2 origin 0,0,90");
    MemoryGame game = game_with_models(map);
    const Glb glb(game.scene());
    const auto material_of = [&](const char* node) {
        return glb.at("materials", glb.primitives_of(node)[0]["material"]);
    };
    EXPECT_EQ(material_of("fence")["alphaMode"], "MASK");
    EXPECT_EQ(
        glb.image(material_of("fence")["pbrMetallicRoughness"]["baseColorTexture"]).at(12, 0).a, 0);
    EXPECT_EQ(material_of("glass")["alphaMode"], "BLEND");
    EXPECT_NEAR(material_of("glass")["pbrMetallicRoughness"]["baseColorFactor"][3], 0.2, 0.001);
    EXPECT_NEAR(Box::around(glb.corners_of("wall_decals")).max.x, 48.25, 0.01);
    EXPECT_THAT(Box::around(glb.corners_of("glow")).max, IsAt(vec3(16, 16, 106)));
    const Rgba added =
        glb.image(material_of("glow")["pbrMetallicRoughness"]["baseColorTexture"]).at(0, 0);
    EXPECT_LT(
        distance(plain(added) * (static_cast<float>(added.a) / 255), with_gamma(kSpriteColor)), 2);
    EXPECT_EQ(glb.primitives_of("sky").size(), 6U);
    EXPECT_FALSE(glb.named("nodes", "worldspawn").contains("mesh")) << "sky faces are left open";
    EXPECT_THROW((void)Glb(game.scene(), {.sky = false}).named("nodes", "sky"),
                 std::invalid_argument);
}

TEST(Gltf, HasSteadyBeamsAsCrossedRibbons) {
    const std::string bolt =
        "texture a.spr LightningStart a LightningEnd b BoltWidth 20 renderamt 255 ";
    TestMap map;
    map.add_point("info_target", "targetname a origin 0,-50,40")
        .add_point("info_target", "targetname b origin 0,50,40")
        .add_point("env_beam", bolt + "targetname steady spawnflags 1")
        .add_point("env_beam", bolt + "targetname off");
    const Glb glb(game_with_models(map).scene());
    const Box box = Box::around(glb.corners_of("beam"));
    EXPECT_THAT(box.min, IsAt(vec3(-2, -50, 38)));
    EXPECT_THAT(box.max, IsAt(vec3(2, 50, 42)));
    EXPECT_EQ(glb.json["meshes"].size(), 2U) << "the world and one beam";
}

/// The corners of a model's triangles, as the runtime poses them.
std::vector<vec3> posed_corners(const Model& model, const Playback& playback, float frame,
                                const Transform& placement) {
    std::vector<Transform> bones(model.bones.size());
    const Pose pose(model, playback, frame, placement, bones);
    std::vector<vec3> corners;
    for (const BodyPart& part : model.parts) {
        const BodyShape& shape = model.shape_of(part, 0);
        for (const ModelMesh& mesh : model.meshes.subspan(shape.meshes.first, shape.meshes.count)) {
            for (uint32_t i = mesh.corners.first; i < mesh.corners.end(); ++i)
                corners.push_back(pose.point(shape.points.first + model.corners[i].point).position);
        }
    }
    return corners;
}

/// Checks that a sample of the exported corners are among the posed ones. The counts may differ,
/// since the export leaves out triangles with no area.
void expect_same_points(const std::vector<vec3>& exported, const std::vector<vec3>& posed) {
    ASSERT_GT(exported.size(), posed.size() * 9 / 10);
    for (size_t i = 0; i < exported.size(); i += 1 + exported.size() / 60) {
        const auto is_near = [&](vec3 point) { return distance(point, exported[i]) < 0.02F; };
        ASSERT_TRUE(std::ranges::any_of(posed, is_near)) << i;
    }
}

void expect_every_sequence(const Scene& scene) {
    const RunningLevel running(scene);
    const Model model = running.level().model(0);
    Glb glb(scene);
    const std::string root = Path(scene.models[0].name).stem().string();
    ASSERT_EQ(glb.json["animations"].size(), model.sequences.size());
    for (uint32_t i = 0; i < model.sequences.size(); i += 1 + size_of(model.sequences) / 4) {
        const Json animation = glb.json["animations"][i];
        const Sequence& sequence = model.sequences[i];
        EXPECT_TRUE(
            animation["name"].get<std::string>().starts_with(scene.models[0].names.sequences[i]));
        EXPECT_NEAR(glb.numbers(animation["samplers"][0]["input"]).back(),
                    length_in_frames(model, sequence) / sequence.frames_per_second, 0.001);
        const uint32_t key = sequence.frames / 2;
        glb.play(animation, key);
        expect_same_points(
            glb.corners_of(model.bones.empty() ? root : root + "_mesh"),
            posed_corners(model, {.sequence = i, .blend = {0.5F, 0.5F}}, static_cast<float>(key),
                          Transform::from(vec3(0), {0, -90, 0})));
    }
}

TEST(Gltf, OfAModelPlaysEverySequence) {
    MemoryGame game = game_with_models({});
    expect_every_sequence(game.scene("/games/mod/pennant.mdl"));
    expect_every_sequence(game.scene("/games/mod/square.mdl"));
}

TEST_F(Corpus, GltfOfAModelPlaysEverySequence) {
    for (const char* model :
         {"wizardwars/models/player/bear.mdl", "librequake/progs/soldier.mdl"}) {
        SCOPED_TRACE(model);
        expect_every_sequence(scene_on_disk(corpus / model));
    }
}

TEST(Gltf, PlacesAnimatedModelsThatShareAMesh) {
    TestMap map;
    map.add_point("cycler", "targetname a model pennant.mdl origin 50,0,0 angles 20,70,0 scale 2")
        .add_point("cycler", "targetname b model pennant.mdl origin -50,0,0")
        .add_point("cycler_sprite", "targetname still model pennant.mdl framerate 0");
    const Scene scene = game_with_models(map).scene();
    const RunningLevel running(scene);
    const Model model = running.level().model(0);
    Glb glb(scene);
    EXPECT_EQ(glb.named("nodes", "a_mesh")["mesh"], glb.named("nodes", "b_mesh")["mesh"]);
    EXPECT_FALSE(glb.named("nodes", "still").contains("children"));
    ASSERT_EQ(glb.json["animations"].size(), 1U);
    glb.play(Json(glb.json["animations"][0]), 7);
    expect_same_points(glb.corners_of("a_mesh"),
                       posed_corners(model, {}, 7, placement_of(model, scene.actors[0], 0)));
    expect_same_points(glb.corners_of("b_mesh"),
                       posed_corners(model, {}, 7, placement_of(model, scene.actors[1], 0)));
    expect_same_points(glb.corners_of("still"), posed_corners(model, {}, 0, {}));
}

TEST(Gltf, OfQuakeLaysItsGlowingTexelsOverTheLitOnes) {
    const TestMap map{.format = BspFormat::Bsp29,
                      .textures = {{"lamp", kWhite, kBlack, [](int x, int) {
                                        return static_cast<uint8_t>(x < 8 ? 10 : 240);
                                    }}}};
    const Glb glb(scene_of(map));
    const Json& glow = glb.primitives_of("worldspawn").at(1);
    EXPECT_FALSE(glow["attributes"].contains("COLOR_0"));
    const Image texels = glb.image(
        glb.at("materials", glow["material"])["pbrMetallicRoughness"]["baseColorTexture"]);
    EXPECT_THAT((std::array{texels.at(0, 0).a, texels.at(12, 0).a, texels.at(12, 0).r}),
                ElementsAre(0, 255, 240));
}

}  // namespace
}  // namespace leafcast::test
