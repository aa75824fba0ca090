#include "leafcast/core/limits.h"
#include "leafcast/scene/models/models.h"
#include "leafcast/scene/models/worlds.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Actor actor_of(const std::string& class_name, const std::string& keys) {
    return game_with_models(TestMap().add_point(class_name, keys)).scene().actors.at(0);
}

TEST(Actors, TakeTheirKeys) {
    const Actor actor =
        actor_of("cycler_sprite",
                 "model .\\PENNANT.MDL origin 1,2,3 angles 10,20,30 scale 2 body 4 skin 5 "
                 "framerate 0.5 frame 128 rendermode 2 renderamt 77");
    EXPECT_THAT(actor.origin, IsAt(vec3(1, 2, 3)));
    EXPECT_THAT(actor.angles, IsAt(vec3(-10, 20, 30)));
    EXPECT_EQ(std::tuple(actor.scale, actor.body, actor.skin), std::tuple(2, 4, 5));
    EXPECT_EQ(std::pair(actor.playback.rate, actor.playback.start_frame), std::pair(0.5F, 0.0F))
        << "the class starts its model anew";
    EXPECT_EQ(std::pair(actor.appearance.blend, actor.appearance.amount),
              std::pair(Blend::Alpha, uint8_t{77}));
}

TEST(Actors, ANamedSpriteWaitsAndItsYawIsItsRoll) {
    EXPECT_FALSE(actor_of("env_sprite", "model a.spr targetname x").visible);
    EXPECT_TRUE(actor_of("env_sprite", "model a.spr targetname x spawnflags 1").visible);
    EXPECT_FALSE(actor_of("env_sprite", "model pennant.mdl targetname x").visible);
    EXPECT_TRUE(actor_of("weapon_peacemaker", "model pennant.mdl").visible);
    EXPECT_TRUE(actor_of("env_glow", "model a.spr targetname x").visible);
    EXPECT_THAT(actor_of("env_sprite", "model a.spr angles 5,40,0").angles, IsAt(vec3(5, 0, 40)));
    EXPECT_THAT(actor_of("env_sprite", "model a.spr angles 5,40,3").angles, IsAt(vec3(5, 40, 3)));
}

TEST(Actors, TheGamesOwnClassesHaveModelsAndRestOnTheFloor) {
    TestMap map;
    map.add({{{50, 50, -128}, {90, 90, -100}}}, "func_wall");
    map.add_point("item_battery", "origin 0,0,0")
        .add_point("weapon_shotgun", "origin 60,60,0")
        .add_point("monster_barnacle", "origin 0,0,100");
    map.add_point("monstermaker", "model pennant.mdl")
        .add_point("info_player_start", "model pennant.mdl")
        .add_point("info_target", "");
    MemoryGame game(map);
    for (const char* name : {"w_battery", "w_shotgun", "barnacle"})
        game.files[formatted("/games/valve/models/{}.mdl", name)] = pennant();
    const Scene scene = game.scene();
    ASSERT_EQ(scene.actors.size(), 3U);
    EXPECT_EQ(scene.models.at(scene.actors[1].model).name, "models/w_shotgun.mdl");
    EXPECT_THAT(scene.actors[0].origin, IsAt(vec3(0, 0, -128)));
    EXPECT_THAT(scene.actors[1].origin, IsAt(vec3(60, 60, -100)));
    EXPECT_THAT(scene.actors[2].origin, IsAt(vec3(0, 0, 100)));
}

TEST(Actors, QuakesMonstersStandAndItsFlamesBurn) {
    TestMap map{.format = BspFormat::Bsp29};
    map.add_point("monster_army", "origin 0,0,0")
        .add_point("item_armor2", "")
        .add_point("monster_army", "spawnflags 512");
    map.add_point("misc_prop", "model square.mdl frame 1")
        .add_point("misc_prop", "model square.mdl frame 2");
    MemoryGame game = game_with_models(map);
    game.files["/games/id1/progs/soldier.mdl"] = game.files["/games/id1/progs/armor.mdl"] =
        quake_square();
    const Scene scene = game.scene();
    const auto playing = [&](size_t i) {
        const Playback& playback = scene.actors.at(i).playback;
        return vec3(playback.sequence, playback.start_frame, playback.rate);
    };
    ASSERT_EQ(scene.actors.size(), 4U);
    EXPECT_THAT(scene.actors[0].origin, IsAt(vec3(0, 0, -104)));
    EXPECT_THAT(playing(0), IsAt(vec3(0, 0, 1)));
    EXPECT_EQ(scene.actors[1].skin, 1U);
    EXPECT_THAT(playing(2), IsAt(vec3(0, 1, 0)));
    EXPECT_THAT(playing(3), IsAt(vec3(1, 0, 1)));
}

TEST(Actors, AModsClassesComeFromItsFgd) {
    MemoryGame game =
        game_with_models(TestMap().add_point("monster_elf", "body 3").add_point("info_marker", ""));
    game.files["/games/mod/Mod.FGD"] =
        bytes_of(R"(@PointClass studio("pennant.mdl") = info_marker []
        @PointClass studio("pennant.mdl") = monster_elf [ skin(integer) : "" : 2 body(integer) : "" : 1 ])");
    const Scene scene = game.scene();
    ASSERT_EQ(scene.actors.size(), 1U);
    EXPECT_EQ(std::pair(scene.actors[0].skin, scene.actors[0].body), std::pair(2U, 3U));
}

TEST(Actors, AMissingOrDamagedModelCostsAWarningAndShowsABox) {
    TestMap map;
    map.add_point("cycler", "model gone.mdl")
        .add_point("cycler", "model Gone.mdl")
        .add_point("env_glow", "model gone.spr rendermode 3");
    MemoryGame game = game_with_models(map.add_point("cycler", "model pennant.mdl"));
    game.files["/games/mod/pennant.mdl"].resize(500);
    const Scene scene = game.scene();
    ASSERT_THAT(game.warning_codes(), ElementsAre(Code::DamagedCompanion, Code::MissingModel));
    EXPECT_THAT(game.warnings[0].message, AllOf(HasSubstr("pennant.mdl"), HasSubstr("cut short")));
    EXPECT_THAT(game.warnings[1].message,
                AllOf(HasSubstr("box: gone.mdl, gone.spr;"), HasSubstr("/games/mod")));
    ASSERT_EQ(scene.actors.size(), 4U);
    EXPECT_EQ(scene.models.size(), 1U);

    EXPECT_EQ(game.scene(MemoryGame::kMap, {.models = false}).actors.size(), 1U);
    EXPECT_EQ(game.scene(MemoryGame::kMap, {.sprites = false}).actors.size(), 3U);
}

TEST(Actors, CopiesPastTheLevelsLimitShowABox) {
    TestMap map;
    for (int i = 0; i < 120; ++i) map.add_point("cycler", "model square.mdl");
    MemoryGame game = game_with_models(map);
    // The square, with 100,000 more triangles.
    constexpr size_t kMore = 100'000;
    constexpr size_t kTriangleCount = 64;
    constexpr ptrdiff_t kTriangles = 84 + 2 * 20 + 4 * 12;
    Buffer& model = game.files["/games/mod/square.mdl"];
    overwrite(model, kTriangleCount, uint32_t{2 + kMore});
    model.insert(model.begin() + kTriangles, 16 * kMore, 0);
    const Scene scene = game.scene();
    EXPECT_THAT(game.warning_codes(), ElementsAre(Code::OverLimit));
    EXPECT_EQ(scene.models.at(scene.actors.front().model).name, "square.mdl");
    EXPECT_EQ(scene.models.at(scene.actors.at(119).model).name, "placeholder");
}

TEST(Actors, AMapThatNamesItselfGoesNoDeeper) {
    const Scene scene = scene_of(TestMap().add_point("cycler", "model maps/test.bsp origin 5,0,0"));
    ASSERT_EQ(scene.brushes.size(), 1U);
    EXPECT_EQ(scene.faces.size(), 12U);
}

TEST(Actors, AFileThatWouldPassALevelsLimitAddsNothing) {
    MemoryGame game;
    GameFiles files(game, MemoryGame::kMap, {}, game.warnings);
    TextureLoader textures(files, "", game.warnings);
    Scene scene;

    ModelFile stretched = placeholder_model();
    stretched.images.assign(17, {"small", 4096, 4096, {}, {}, Transparency::None, Image(8, 8)});
    EXPECT_THAT(attempt([&] { return add_model(scene, "a", stretched, textures); }),
                FailsWith(Code::OverLimit, "texels"));

    ModelFile crowd = placeholder_model();
    crowd.roles.push_back({"extra", 0, vec3(0), vec3(0), 1, limits::kEntities});
    EXPECT_THAT(attempt([&] { add_world(scene, "b", crowd, {}, textures); }),
                FailsWith(Code::OverLimit, "actors"));
    EXPECT_TRUE(scene.textures.empty());
    EXPECT_TRUE(scene.actors.empty());
}

TEST(Actors, AreDressedByTheirClass) {
    EXPECT_EQ(actor_of("cycler", "model pennant.mdl framerate 0").playback.rate, 1);
    const Actor posed = actor_of("cycler", "model pennant.mdl frame 128");
    EXPECT_EQ(std::pair(posed.playback.rate, posed.playback.start_frame), std::pair(0.0F, 10.0F));
    EXPECT_EQ(actor_of("cycler_sprite", "model pennant.mdl").playback.rate, 0);
    EXPECT_EQ(actor_of("monster_barney", "model pennant.mdl body 1").body, 0U);
    EXPECT_EQ(actor_of("monster_scientist", "model pennant.mdl body 2").skin, 1U);
}

}  // namespace
}  // namespace leafcast::test
