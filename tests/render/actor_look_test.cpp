// Pixels of models, sprites, decals and dynamic lights, against the games' formulas.
#include "support/pictures.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

const vec3 kSkin(100, 155, 50);
const vec3 kLitWall = lit(with_gamma(kWall));
constexpr float kFloorLight = 103;  // a sample of 100 in style m

TestMap room() {
    return {.textures = {{"wall", kWall}}};
}

Scene with_sprite(const std::string& keys, const TestSprite& sprite = {}, TestMap map = room()) {
    return game_with_models(
               map.add_point("env_sprite", formatted("model a.spr origin 100,0,0 {}", keys)),
               sprite)
        .scene();
}

Scene with_model(const std::string& keys, TestMap map = room()) {
    return game_with_models(
               map.add_point("cycler", formatted("model square.mdl origin 64,0,0 {}", keys)))
        .scene();
}

/// `along` is the cosine between the normal and the way that the light travels.
float half_life_shade(float strength, float along) {
    const float ambient = std::min(0.1F * strength, 128.0F);
    const float direct = std::min(0.9F * strength, 255 - ambient);
    return (ambient + direct * (1 - std::max(0.0F, (along + 0.4953F) / 1.4953F))) / 255;
}

using ActorPixels = EachBackend;
ON_EACH_BACKEND(ActorPixels);

TEST_P(ActorPixels, OfASpriteFollowItsEntitysMode) {
    const vec3 color = with_gamma(kSpriteColor);
    const std::pair<const char*, vec3> modes[] = {
        {"", color},
        {"rendercolor 255,128,0", color * vec3(1, 128.0F / 255, 0)},
        {"rendermode 1 renderamt 51", mix(kLitWall, color, 0.2F)},
        {"rendermode 2 renderamt 102", mix(kLitWall, color, 0.4F)},
        {"rendermode 4 renderamt 102", mix(kLitWall, color, 0.4F)},
        {"rendermode 5 renderamt 102", kLitWall + 0.4F * color},
        {"rendermode 5", kLitWall},
    };
    for (const auto& [keys, expected] : modes)
        EXPECT_THAT(middle(with_sprite(keys)), IsColor(expected)) << keys;
}

TEST_P(ActorPixels, OfASpriteFollowItsFormat) {
    const TestSprite index_alpha{.format = 2, .frames = {{51}}};
    EXPECT_THAT(middle(with_sprite("rendermode 2 renderamt 255", index_alpha)),
                IsColor(mix(kLitWall, plain(kSpriteLastColor), 0.2F)));
    EXPECT_THAT(middle(with_sprite("rendermode 5 renderamt 255", index_alpha)),
                IsColor(kLitWall + 0.2F * plain(kSpriteLastColor)));
    EXPECT_THAT(middle(with_sprite("", {.format = 3, .frames = {{255}}})), IsColor(kLitWall));
    EXPECT_THAT(middle(with_sprite("", {.format = 3})), IsColor(plain(kSpriteColor)));
    EXPECT_THAT(middle(with_sprite("renderamt 128", {.format = 3})),
                IsColor(plain(kSpriteColor) * kFloorLight / 255.0F));
    EXPECT_THAT(middle(with_sprite("", {.version = 1, .frames = {{100}}})), IsColor(kSkin));
}

/// How many pixels of the middle row differ from the wall.
int width_of_sprite(const Image& image) {
    int count = 0;
    for (size_t x = 0; x < image.width; ++x)
        count += std::abs(image.at(x, 128).r - image.at(0, 128).r) > 8 ? 1 : 0;
    return count;
}

TEST_P(ActorPixels, OfASpriteSpanAUnitATexelTimesItsScale) {
    EXPECT_NEAR(width_of_sprite(picture(with_sprite("scale 2.5"))), 128.5 * 40 / 100, 1);
}

TEST_P(ActorPixels, OfAGlowShrinkDimAndHideByItsCentre) {
    TestMap map = room();
    map.room.box.min.x = -400;
    const vec3 color = with_gamma(kSpriteColor);
    const std::string glow = "rendermode 3 renderamt 102";
    const Camera far{{-300, 0, 0}};
    EXPECT_THAT(middle(with_sprite(glow, {}, map), far),
                IsColor(kLitWall + 0.4F * 19000 / (400 * 400) * color));
    EXPECT_THAT(middle(with_sprite(glow + " renderfx 14", {}, map), far),
                IsColor(kLitWall + 0.4F * color));
    EXPECT_NEAR(width_of_sprite(picture(with_sprite(glow))), 128.5 * 16 / 200, 1);
    // It shines from just inside a wall, and not from deeper, nor from behind a door.
    EXPECT_THAT(middle(with_sprite(glow + " origin 134,0,0")), IsColor(kLitWall + 0.4F * color));
    EXPECT_THAT(middle(with_sprite(glow + " origin 138,0,0 renderfx 14")), IsColor(kLitWall));
    EXPECT_THAT(
        middle(with_sprite(glow, {}, room().add({{{50, -9, -9}, {54, 9, 9}}}, "func_door"))),
        IsColor(kLitWall));
}

TEST_P(ActorPixels, OfAModelTakeTheFloorsLightFromAbove) {
    EXPECT_THAT(middle(with_model("")), IsColor(kSkin * half_life_shade(kFloorLight, 0)));
    EXPECT_THAT(middle(with_model("skin 1")),
                IsColor(vec3(50, 205, 50) * half_life_shade(kFloorLight, 0)));
    // Positive pitch lifts the nose, at +X, so the square's face at -X turns down, away from the
    // light.
    EXPECT_THAT(middle(with_model("angles 30,0,0")),
                IsColor(kSkin * half_life_shade(kFloorLight, 0.5F)));
    EXPECT_THAT(middle(with_model("angles 0,180,0")), IsColor(kLitWall));

    TestMap map = room();
    map.add({{{32, -40, -60}, {100, 40, -50}},
             0,
             {{0,
               [](int, int) {
                   return Rgba{200, 100, 0, 255};
               }}}},
            "func_wall");
    EXPECT_THAT(middle(with_model("", map)), IsColor(kSkin * half_life_shade(kFloorLight, 0)))
        << "the world's floor counts, straight through an entity";
}

TEST_P(ActorPixels, OfAModelUnderTheSkyTakeTheSun) {
    TestMap map{.textures = {{"sky"}}};
    map.add_point("light_environment", "_light 255,255,0,57 pitch -60 angles 0,0,0");
    const float strength = 264 * std::pow(0.5F, 0.6F);
    EXPECT_THAT(middle(with_model("", map)),
                IsColor(kSkin * vec3(1, 1, 0) * half_life_shade(strength, -0.5F)));
}

TEST_P(ActorPixels, OfAModelFollowItsSkinAndMode) {
    const auto with_skin = [](Skin skin) {
        Scene scene = with_model("");
        skin.material = scene.models.at(0).tables.skins.at(0).material;
        scene.models[0].tables.skins[0] = skin;
        return scene;
    };
    const vec3 shaded = kSkin * half_life_shade(kFloorLight, 0);
    EXPECT_THAT(middle(with_skin({.flat = true})),
                IsColor(kSkin * kFloorLight * (0.1F + 0.8F * 0.9F) / 255.0F));
    EXPECT_THAT(middle(with_skin({.fullbright = true})), IsColor(kSkin));
    EXPECT_THAT(middle(with_skin({.additive = true})), IsColor(kLitWall + shaded));
    EXPECT_THAT(middle(with_model("rendermode 2 renderamt 102")),
                IsColor(mix(kLitWall, shaded, 0.4F)));
    EXPECT_THAT(middle(with_model("rendermode 5 renderamt 102")), IsColor(kLitWall + 0.4F * kSkin));
}

TEST_P(ActorPixels, OfAMapUsedAsAModelKeepItsOwnTextureAndLight) {
    MemoryGame game(room().add_point("cycler", "model maps/box.bsp origin 64,0,0"));
    game.files["/games/mod/maps/box.bsp"] = TestMap{
        .textures = {{"crate", kSpriteColor}},
        .room = {{vec3(-16), vec3(16)},
                 0,
                 {flat_light(40)}}}.bytes();
    EXPECT_THAT(middle(game.scene()), IsColor(lit(with_gamma(kSpriteColor), 40)));
}

Scene with_decal(const std::string& keys, const TestTexture& decal, TestMap map = room()) {
    MemoryGame game(map.add_point("infodecal", formatted("texture {{STAIN {}", keys)));
    game.files["/games/valve/decals.wad"] = wad_of({decal});
    return game.scene();
}

TEST_P(ActorPixels, OfADecalShareTheWallsLight) {
    const TestTexture picture_decal{"{stain", kSpriteColor};
    const TestTexture stain{
        .name = "{stain", .index = [](int, int) { return uint8_t{102}; }, .last = kSpriteLastColor};
    EXPECT_THAT(middle(with_decal("origin 127,0,0", picture_decal)),
                IsColor(lit(plain(kSpriteColor))));
    EXPECT_THAT(middle(with_decal("origin 127,0,0", stain)),
                IsColor(lit(mix(with_gamma(kWall), plain(kSpriteLastColor), 0.4F))));
    EXPECT_THAT(middle(with_decal("origin 127,9,0", picture_decal)), IsColor(kLitWall));
    EXPECT_THAT(middle(with_decal("origin 123,0,0", picture_decal)), IsColor(kLitWall));
    EXPECT_THAT(middle(with_decal("origin 127,0,0 targetname later", picture_decal)),
                IsColor(kLitWall));

    TestMap map = room();
    map.add({{{0, -20, -20}, {8, 20, 20}}, 0, {flat_light(50)}}, "func_rotating",
            "origin 64,0,0 angle 20");
    EXPECT_THAT(middle(with_decal("origin 63,0,0", picture_decal, map)),
                IsColor(lit(plain(kSpriteColor), 50)));
}

TEST_P(ActorPixels, OfADecalOnAGrateKeepToItsBars) {
    TestMap map = room();
    map.textures.push_back({"{fence", kWall, kBlack,
                            [](int x, int) { return x < 32 ? uint8_t{255} : uint8_t{0}; }, 64, 64});
    map.add({{{64, -32, -32}, {72, 32, 32}}, 1}, "func_wall", "rendermode 4 renderamt 255");
    const Image image = picture(with_decal("origin 63,0,0", {"{stain", kSpriteColor}, map));
    EXPECT_THAT(image.at(120, 128), IsColor(kLitWall));
    EXPECT_THAT(image.at(136, 128), IsColor(lit(plain(kSpriteColor))));
}

TEST_P(ActorPixels, OfAGlowShellAddItsColourTimesItsSprite) {
    MemoryGame game = game_with_models(room().add_point(
        "cycler", "model square.mdl origin 64,0,0 renderfx 19 renderamt 16 rendercolor 0,255,0"));
    game.files["/games/mod/sprites/shellchrome.spr"] = TestSprite().bytes();
    const vec3 bare = plain(middle(with_model("")));
    EXPECT_THAT(middle(game.scene()), IsColor(bare + with_gamma(kSpriteColor) * vec3(0, 1, 0)));
}

TEST_P(ActorPixels, OfADecalNeverFightTheWall) {
    TestMap map{.textures = {{"wall", kBlack}}, .room = {{vec3(-3000), vec3(3000)}, 0, {}}};
    const RunningLevel running(
        with_decal("origin 3000,7,3", {.name = "{stain", .width = 512, .height = 512}, map));
    const auto renderer = make_renderer(GetParam(), running.level(), {.width = 48, .height = 48});
    for (int step = 1; step < 40; ++step) {
        const vec3 angles(step % 7 * 9 - 30, 3 * step - 60, step);
        const auto range = static_cast<float>(20 + 2 * step * step);
        renderer->draw(running.world().build_frame(
            {vec3(3000, 7, 3) - Transform::from(vec3(0), angles).forward * range, angles, 2}, 1));
        ASSERT_EQ(std::ranges::count(renderer->picture().pixels, kWhite), 48 * 48) << step;
    }
}

TEST_P(ActorPixels, TakeDynamicLightsAndLoseThemAgain) {
    TestMap map = room();
    map.add({{{0, -32, -32}, {8, 32, 32}}}, "func_rotating", "origin 0,96,0 angle 90");
    const RunningLevel running(with_model("origin 0,0,64 angles 90,0,0", map));
    const auto renderer = make_renderer(GetParam(), running.level(), {.width = 33, .height = 33});
    const auto seen = [&](vec3 angles) {
        renderer->draw(running.world().build_frame({vec3(0), angles}, 1));
        return renderer->picture().at(16, 16);
    };
    const vec3 red(1, 0, 0);
    const auto lit_with = [&](float added) {
        return vec3(lit(with_gamma(kWall), 100 + added * 256 / 264).r, kLitWall.g, kLitWall.b);
    };
    EXPECT_THAT(seen({0, 0, 0}), IsColor(kLitWall));
    const Rgba unlit_model = seen({-90, 0, 0});
    running.world().add_light({{0, 0, -16}, 200, red});
    EXPECT_THAT(seen({0, 0, 0}), IsColor(lit_with(200 - 128 - 16)));
    EXPECT_THAT(seen({0, 90, 0}), IsColor(lit_with(200 - 96 - 16)));
    EXPECT_GT(seen({-90, 0, 0}).r, unlit_model.r + 30);
    running.world().clear_lights();
    EXPECT_THAT(seen({0, 0, 0}), IsColor(kLitWall));

    running.world().set_look({.gamma = 2});
    EXPECT_THAT(seen({0, 0, 0}),
                IsColor(plain(kWall) * std::pow(kFloorLight / 255, 1.25F) * 4.0F / 3.0F));
}

}  // namespace
}  // namespace leafcast::test
