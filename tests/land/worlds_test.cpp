#include "support/billboard.h"
#include "support/console.h"
#include "support/pictures.h"
#include "support/plain_platform.h"
#include "support/test_land.h"

namespace leafcast::test {
namespace {

/// The board stands still; a copy turned to the left is an actor with two spares, which slides.
Billboard small_world() {
    Billboard board;
    board.options = kWithWorlds;
    board.json["scenes"][0] = {{"nodes", {0, 2}},
                               {"extras", {{"world", true}, {"hour", 17}, {"sounds", "Hum.wav"}}}};
    board.json["nodes"].push_back({{"name", "sign.001"},
                                   {"mesh", 0},
                                   {"translation", {0, 0, -2.54}},
                                   {"rotation", {0, 0.7071068, 0, 0.7071068}},
                                   {"scale", {0.5, 0.5, 0.5}},
                                   {"extras", {{"actor", 1}, {"spares", 2}}}});
    board.animate("translation", "LINEAR", "VEC3", {0, 0, -2.54F, 0, 2.54F, -2.54F});
    board.json["animations"][0]["name"] = "rise";
    board.json["animations"][0]["channels"][0]["target"]["node"] = 2;
    board.game.files["/games/mod/sound/hum.wav"] =
        read_file(LEAFCAST_CHECKOUT "/sample/sound/ambience/fire.wav");
    return board;
}

TEST(Worlds, AGltfIsOneIfItIsLargeOrSaysSo) {
    Billboard board;
    board.options = kWithWorlds;
    board.json["accessors"][0].update({{"min", {2.54, -2.54, -2.54}}, {"max", {2.54, 2.54, 2.54}}});
    EXPECT_TRUE(board.scene().is_one_model());
    board.json["nodes"][0]["scale"] = {4, 4, 4};
    EXPECT_FALSE(board.scene().is_one_model());
    board.json["scenes"][0]["extras"]["world"] = 0;
    EXPECT_TRUE(board.scene().is_one_model());
    board.json["scenes"][0]["extras"]["world"] = "yes";
    EXPECT_TRUE(board.try_scene());
    EXPECT_THAT(board.game.warnings.back().message,
                testing::HasSubstr("world, which is not a number"));
    board.json["scenes"][0]["extras"]["world"] = true;
    board.json["nodes"][0]["scale"] = {9e4, 9e4, 9e4};
    EXPECT_THAT(board.try_scene(), FailsWith(Code::OverLimit, "from the origin"));
}

TEST(Worlds, LookAsTheSameFileDoesAsOneModel) {
    Billboard board = small_world();
    board.paint({200, 0, 0, 255}, {0, 200, 0, 255});
    const Scene world = board.scene();
    ASSERT_EQ(world.actors.size(), 4U);
    EXPECT_THAT(world.actors[1].origin, IsAt(vec3(0, 100, 0)));
    EXPECT_THAT(world.actors[1].angles, IsAt(vec3(0, 90, 0)));
    EXPECT_NEAR(world.actors[1].scale, 0.5, 1e-5);
    board.options = kWithGltf;
    const Scene model = board.scene();
    // Both boards are unlit, and fill these views.
    for (const Camera& camera :
         {Camera{vec3(0), vec3(0), 60}, Camera{{0, 100, 10}, {0, 90, 0}, 60}})
        EXPECT_GT(psnr(draw(Backend::Soft, world, camera, 0.2F),
                       draw(Backend::Soft, model, camera, 0.2F)),
                  45);
}

TEST(Worlds, OfActorsAloneShareShapesAndMayBeMirroredOrSkinned) {
    Billboard board;
    board.options = kWithWorlds;
    board.json["scenes"][0]["extras"] = {{"world", 1}, {"hour", 0}};
    board.json["nodes"][0]["extras"]["actor"] = 1;
    for (const int size : {2, -1}) {
        const size_t next = board.json["nodes"].size();
        board.json["scenes"][0]["nodes"].push_back(next);
        board.json["nodes"].push_back({{"children", {next + 1}},
                                       {"translation", {0, 0, -10 * size}},
                                       {"scale", {std::abs(size), std::abs(size), size}},
                                       {"extras", {{"actor", 1}}}});
        board.json["nodes"].push_back({{"mesh", 0}});
    }
    const Scene scene = board.scene();
    EXPECT_EQ(scene.actors[1].model, scene.actors[2].model);
    EXPECT_NE(scene.actors[1].model, scene.actors[3].model);
    for (size_t i = 1; i < 4; ++i)
        EXPECT_EQ(draw(Backend::Soft, scene, {scene.actors[i].origin}).at(320, 240), kWhite) << i;
    EXPECT_LT(draw(Backend::Soft, scene, {vec3(0), {0, 180, 0}}).at(320, 300).r, 30)
        << "it is night";

    board.primitive()["attributes"]["JOINTS_0"] = board.add("VEC4", std::vector<float>(16, 0));
    board.primitive()["attributes"]["WEIGHTS_0"] = board.add("VEC4", std::vector<float>(16, 1));
    board.json["skins"][0] = {{"joints", {0}}};
    board.json["nodes"][1]["skin"] = 0;
    board.json.erase("buffers");
    EXPECT_EQ(draw(Backend::Soft, board.scene(), {}).at(320, 240), kWhite);
}

TEST(Worlds, InAMapThePvsLeavesOutLandThatCannotBeSeen) {
    Billboard board;
    board.options = kWithWorlds;
    board.json["nodes"][1]["scale"] = {0.05, 0.05, 0.05};
    for (int i = 0; i < 900; ++i) {
        board.json["nodes"][0]["children"].push_back(board.json["nodes"].size());
        board.json["nodes"].push_back({{"mesh", 0},
                                       {"scale", {0.05, 0.05, 0.05}},
                                       {"translation", {i % 30 - 15, 0, i / 30 - 15}}});
    }
    Buffer map = read_file(sample_map());
    // The first lump is the entities.
    Range lump;
    std::memcpy(&lump, &map[4], sizeof(lump));
    std::string text(as_text(Bytes(map).subspan(lump.first, lump.count)).data());
    text +=
        R"({"classname" "cycler" "model" "models/props/board.gltf" "land" "1" "origin" "0 0 90" "scale" "1.5"})";
    lump = {size_of(map), size_of(text)};
    std::memcpy(&map[4], &lump, sizeof(lump));
    map.insert(map.end(), text.begin(), text.end());
    board.game.files[MemoryGame::kMap] = map;
    const Scene scene = board.try_scene(MemoryGame::kMap).value();
    const RunningLevel running(scene);
    ASSERT_EQ(running.level().land.instances.size(), 901U);

    std::array<size_t, 2> sent{};
    for (Camera camera : cameras_in(scene, 12)) {
        std::array<Image, 2> pictures;
        for (size_t i = 0; i < 2; ++i) {
            if (i == 1) camera.pvs_at = vec3(0, 0, -9000);  // from solid, all may be seen
            sent[i] += land_triangles(running.world().build_frame(camera, 4.0F / 3));
            pictures[i] = draw(Backend::Soft, running, camera, {.width = 160, .height = 120});
        }
        EXPECT_GT(psnr(pictures[0], pictures[1]), 50);
    }
    EXPECT_GT(sent[0], 0U);
    EXPECT_LT(sent[0], sent[1] * 3 / 4);
}

/// A white sphere of one metre, cel shaded, with an outline.
Scene cel_sphere(const SceneOptions& options) {
    Billboard board;
    board.options = options;
    const MeshPart sphere = globe_of(16, 0, kWhite, [](vec3) { return 1.0F; });
    std::vector<float> places;
    for (const TriangleCorners& corners : sphere.triangles) {
        for (const vec3 point : sphere.points_of(corners))
            places.insert(places.end(), {point.y, point.x, point.z});
    }
    const size_t accessor = board.add("VEC3", places);
    board.primitive() = {{"attributes", {{"POSITION", accessor}, {"NORMAL", accessor}}},
                         {"material", 0}};
    board.material() = {{"extras", {{"cel", true}, {"outline", 0.1}}}};
    if (options.bake_land) {
        board.json["scenes"][0]["extras"]["world"] = true;
        board.json["nodes"][0]["extras"]["actor"] = true;
        board.json["nodes"].push_back({{"mesh", 0}, {"translation", {0, -100, 0}}});
        board.json["scenes"][0]["nodes"].push_back(2);
    }
    return board.scene();
}

class CelLook : public EachBackend {};

TEST_P(CelLook, HasThreeFlatTonesInsideAnOutline) {
    const Image image = draw(GetParam(), cel_sphere(kWithGltf), {{-200, 0, 0}, vec3(0), 40});
    std::map<int, int> shares;
    for (const Rgba pixel : image.pixels) ++shares[pixel.r];
    // The five colours are the background, the outline and the three tones.
    EXPECT_EQ(std::ranges::count_if(shares, [](auto each) { return each.second > 100; }), 5);
    const auto on_radius = [&](float metres) {
        return image.at(320 + static_cast<size_t>(std::tan(std::asin(metres * kMetre / 200)) * 320 /
                                                  std::tan(glm::radians(20.0F))),
                        240);
    };
    EXPECT_GT(on_radius(0.97F).r, 30);
    EXPECT_LT(on_radius(1.05F).r, 20);
    EXPECT_EQ(on_radius(1.13F), kSlate);
}

ON_EACH_BACKEND(CelLook);

TEST(CelOnTheConsole, EachStripIsOfOneTone) {
    const std::vector<std::byte> block = for_console(cel_sphere(kWithGltf)).block;
    const SentFrame frame = TestConsole(Level::in(block)).send({{-200, 0, 0}, vec3(0), 40});
    EXPECT_EQ(frame.fault, "");
    std::set<uint32_t> tones;
    for (const SentStrip& strip : frame.strips) {
        for (const SentVertex& vertex : strip.vertices)
            EXPECT_EQ(vertex.color, strip.vertices[0].color);
        tones.insert(strip.vertices[0].color);
    }
    EXPECT_EQ(tones.size(), 4U);
}

TEST(Worlds, AnActorIsSimplerFromAfarAndLeftOutBehind) {
    const RunningLevel running(cel_sphere(kWithWorlds));
    const auto corners_from = [&](float x) {
        uint32_t corners = 0;
        for (const Mesh& mesh : running.world().build_frame({{x, 0, 0}}, 1).meshes)
            corners += mesh.corner_count;
        return corners;
    };
    EXPECT_LT(corners_from(-3000), corners_from(-100) / 4);
    EXPECT_GT(corners_from(-3000), 0U);
    EXPECT_EQ(corners_from(200), 0U);
    running.world().actors()[1].origin.x = 300;
    EXPECT_GT(corners_from(200), 0U);
}

TEST(Games, PlaceAnimateTraceSoundWriteAndChangeLevel) {
    PlainPlatform platform;
    platform.scenes = {{"small", small_world().scene()}, {"cloister", scene_on_disk(sample_map())}};
    Engine engine(platform);
    ASSERT_TRUE(engine.load("small"));
    EXPECT_EQ(engine.world().hour(), 17);
    EXPECT_EQ(engine.count("sign"), 1U);
    EXPECT_EQ(engine.count("sig"), 0U);
    engine.actor("sign").visible = false;
    Actor* sign = engine.spawn("sign", {0, 500, 0});
    ASSERT_EQ(sign, &engine.actor("sign") + 1);
    engine.look_at(vec3(0), sign->origin);
    const VoiceId hum = engine.play("Hum");
    for (int i = 0; i < 7; ++i) ASSERT_TRUE(engine.next_frame());

    engine.animate(*sign, "rise", 2);
    engine.tune(hum, 1.5F, 0.25F);
    engine.write_centred(0, {"n=", -12});
    platform.inputs.pads[0].hold(Button::X, true);
    engine.next_frame();
    EXPECT_EQ(platform.frame->translucent_polygons.size(), 5U);
    ASSERT_EQ(platform.heard.size(), 1U);
    EXPECT_EQ(platform.heard[0].pitch, 1.5F);
    EXPECT_TRUE(engine.pressed(Button::X));
    const float first_height = platform.frame->mesh_points[0].position.z;
    engine.stop(hum);
    engine.next_frame();
    EXPECT_NEAR(platform.frame->mesh_points[0].position.z - first_height, 10, 0.1)
        << "100 units in 2 seconds, twice as fast";
    EXPECT_TRUE(platform.frame->translucent_polygons.empty() && platform.heard.empty());
    EXPECT_FALSE(engine.pressed(Button::X));
    EXPECT_NEAR(engine.trace(vec3(0), {500, 0, 0}, 10).end.x, 90, 0.1);
    EXPECT_TRUE(engine.spawn("sign", {}) && !engine.spawn("sign", {}));

    ASSERT_TRUE(engine.load("cloister"));
    const vec3 eye = engine.camera.eye;
    EXPECT_NEAR(engine.trace(eye, eye - vec3(0, 0, 500)).end.z, 0, 0.1);
    EXPECT_TRUE(engine.next_frame() && platform.lines.empty());
    engine.actor("sign").scale = 2;
    EXPECT_FALSE(engine.next_frame());
    EXPECT_THAT(platform.lines, testing::ElementsAre("the level has no actor named sign"));
}

}  // namespace
}  // namespace leafcast::test
