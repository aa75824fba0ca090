// Pixels of small maps, against the games' formulas worked out here.
#include <cmath>

#include "leafcast/scene/map/cameras.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

constexpr Rgba kPane{200, 40, 100, 255};
const Box kAhead{{64, -32, -32}, {72, 32, 32}};

TestMap with_pane(const std::string& keys, const TestTexture& pane = {"pane", kPane}) {
    TestMap map{.textures = {{"wall", kWall}, pane}};
    return map.add({kAhead, 1}, "func_wall", keys);
}

/// A masked texture that is transparent on the side of +Y, which is the picture's left.
TestTexture half_clear() {
    return {"{fence", kPane, kBlack, [](int x, int) { return x < 32 ? uint8_t{255} : uint8_t{0}; },
            64,       64};
}

using Pixels = EachBackend;
ON_EACH_BACKEND(Pixels);

TEST_P(Pixels, AreTextureGammaTimesLightTimesFourThirds) {
    TestMap map{.textures = {{"wall", kWall}}};
    for (const uint8_t sample : Buffer{0, 100, 255}) {
        map.room.lights = {flat_light(sample)};
        EXPECT_THAT(middle(scene_of(map)), IsColor(lit(with_gamma(kWall), sample)));
    }
    map.textures[0].color = kWhite;
    EXPECT_THAT(middle(scene_of(map)), IsColor(vec3(255)));
}

TEST_P(Pixels, WithoutOverbrightNeverPassTheTexture) {
    TestMap map{.textures = {{"wall", kWall}}};
    const Look look{.overbright = false};
    EXPECT_THAT(middle(scene_of(map), {}, 0, look),
                IsColor(lit(with_gamma(kWall), 100 * 338.0F / 256, 1)));
    map.room.lights = {flat_light(250)};
    EXPECT_THAT(middle(scene_of(map), {}, 0, look), IsColor(with_gamma(kWall)));
}

TEST_P(Pixels, AddFourStyles) {
    TestMap map{.textures = {{"wall", kWall}}};
    // At 0.15 s: m, then a of "mama", b of the slow pulse, and 256 for a style never set.
    map.room.lights = {flat_light(40), flat_light(90, 4), flat_light(200, 2), flat_light(30, 20)};
    const float sum = 40 * 264 + 200 * 22 + 30 * 256;
    EXPECT_THAT(middle(scene_of(map), {}, 0.15F), IsColor(lit(with_gamma(kWall), sum / 264)));
}

TEST_P(Pixels, FilterLightBetweenLuxelsNearAndFar) {
    TestMap map;
    map.room.lights = {
        {0, [](int s, int t) {
             return Rgba{static_cast<uint8_t>(10 * s), static_cast<uint8_t>(10 * t), 0, 255};
         }}};
    for (const float length : {128.0F, 2000.0F}) {
        map.room.box.min.x = -length;
        const vec3 eye(40 - length, 24, -56);
        const vec3 expected(lit(vec3(255), 10 * (128 + eye.y) / 16).r,
                            lit(vec3(255), 10 * (128 - eye.z) / 16).g, 0);
        EXPECT_THAT(middle(scene_of(map), {eye}), IsColor(expected));
    }
}

TEST_P(Pixels, FollowEachRenderMode) {
    const vec3 wall = lit(with_gamma(kWall));
    const vec3 pane = with_gamma(kPane);
    const std::pair<const char*, vec3> modes[] = {
        {"rendermode 0 renderamt 0", lit(pane)},
        {"rendermode 1 renderamt 51 rendercolor 0,250,200", mix(wall, vec3(0, 250, 200), 0.2F)},
        {"rendermode 2 renderamt 102", mix(wall, pane, 0.4F)},
        {"rendermode 3 renderamt 102", mix(wall, pane, 0.4F)},
        {"rendermode 4 renderamt 1", lit(pane)},
        {"rendermode 5 renderamt 204", min(wall + 0.8F * pane, 255.0F)},
        {"rendermode 2", wall},
        {"rendermode 4", wall},
    };
    for (const auto& [keys, color] : modes)
        EXPECT_THAT(middle(scene_of(with_pane(keys))), IsColor(color)) << keys;
}

TEST_P(Pixels, OfMaskedTexturesAreCutOutOnlyInTheModesThatDoSo) {
    const vec3 wall = lit(with_gamma(kWall));
    const std::tuple<const char*, vec3, vec3> modes[] = {
        {"rendermode 4 renderamt 255", wall, lit(plain(kPane))},
        {"rendermode 2 renderamt 255", wall, plain(kPane)},
        {"rendermode 0", vec3(0), lit(plain(kPane))},
    };
    for (const auto& [keys, left, right] : modes) {
        const Image image = picture(scene_of(with_pane(keys, half_clear())));
        EXPECT_THAT(image.at(100, 128), IsColor(left)) << keys;
        EXPECT_THAT(image.at(156, 128), IsColor(right)) << keys;
        for (size_t x = 120; x < 136; ++x)
            EXPECT_LE(image.at(x, 128).b, kPane.b) << "a blue fringe";
    }
}

TEST_P(Pixels, ScrollOnAConveyor) {
    TestMap map{
        .textures = {{"wall"},
                     {"scrollbelt", kPane, kWall,
                      [](int x, int) { return static_cast<uint8_t>(x / 16 == 1); }, 64, 16}}};
    const Scene scene = scene_of(map.add({kAhead, 1}, "func_conveyor", "speed 20"));
    EXPECT_THAT(middle(scene, {}, 1.2F), IsColor(lit(with_gamma(kPane))));  // s is -24
    EXPECT_THAT(middle(scene, {}, 2), IsColor(lit(with_gamma(kWall))));     // s is -40, or 24
}

TEST_P(Pixels, FarAwayAreTheMeanOfTheirTexels) {
    TestMap map{
        .textures = {{"wall", kWhite, kBlack,
                      [](int x, int y) { return static_cast<uint8_t>((x + y) % 2); }, 48, 80}}};
    map.room = {{vec3(-1000), vec3(1000)}, 0, {}};
    EXPECT_THAT(middle(scene_of(map), {{0, 0.5F, 0.5F}}), IsColor(vec3(127)));
}

TEST_P(Pixels, OfTheSkyFollowItsSixImages) {
    MemoryGame game(TestMap{.textures = {{"sky"}}, .worldspawn = "skyname s MaxRange 16"});
    const std::pair<const char*, vec3> sides[] = {{"rt", {0, 0, 0}},   {"lf", {0, 180, 0}},
                                                  {"bk", {0, 90, 0}},  {"ft", {0, 270, 0}},
                                                  {"up", {-90, 0, 0}}, {"dn", {90, 0, 0}}};
    for (int i = 0; i < 6; ++i) {
        game.files[formatted("/games/mod/gfx/env/s{}.tga", sides[i].first)] =
            tga_of(64, [i](int x, int y) {
                return Rgba{static_cast<uint8_t>(4 * x), static_cast<uint8_t>(4 * y),
                            static_cast<uint8_t>(40 * i), 255};
            });
    }
    const Scene scene = game.scene();
    for (int i = 0; i < 6; ++i) {
        const Image image = picture(scene, {{90, -30, 10}, sides[i].second});
        EXPECT_THAT(image.at(64, 192), IsColor(vec3(62, 190, 40 * i))) << sides[i].first;
        EXPECT_THAT(image.at(256, 0), IsColor(vec3(252, 0, 40 * i))) << sides[i].first;
    }
}

TEST_P(Pixels, WhereNoFaceIsShowTheSkyUnlessTheEyeIsOutside) {
    // The room's walls lie past the far plane.
    TestMap map{.textures = {{"wall", kWall}, {"sky"}}, .worldspawn = "skyname s MaxRange 64"};
    map.divider = {2, -8, -1, 1};
    MemoryGame game(map);
    for (const char* side : {"rt", "lf", "bk", "ft", "up", "dn"})
        game.files[formatted("/games/mod/gfx/env/s{}.tga", side)] =
            tga_of(4, [](int, int) { return kPane; });
    const Scene scene = game.scene();
    EXPECT_THAT(picture(scene).at(60, 60), IsColor(plain(kPane)));
    EXPECT_THAT(middle(scene, {{-1000, 0, 0}, {0, 180, 0}}), IsColor(vec3(0))) << "from outside";
}

TEST_P(Pixels, UnderWaterFadeIntoThePalettesFog) {
    // The texture, the light and the overbright pass are each fogged.
    const float kept = std::exp(-0.000025F * kTestFogDensity * 128);
    const vec3 haze = (1 - kept) * pow(plain(kTestFog) / 510.0F, vec3(1.0F / 3));
    const vec3 expected = 255.0F * (kept * with_gamma(kWall) / 255.0F + haze) *
                          (kept * lit(vec3(255)) / 255.0F + haze) * (kept + 2.0F * haze);
    TestMap map{.textures = {{"wall", kWall}, {"!water", kPane}}};
    TestMap entity = map;
    EXPECT_THAT(middle(scene_of(entity.add({{vec3(-16), vec3(16)}, 1}, "func_water", "skin -3"))),
                IsColor(expected));
    map.divider = {2, 64, -3, 1};
    EXPECT_THAT(middle(scene_of(map)), IsColor(expected));
    EXPECT_THAT(middle(scene_of(map), {{0, 0, 100}, {90, 0, 0}}), IsColor(with_gamma(kPane)));
}

TEST_P(Pixels, PastTheFarPlaneAreLeftOutUnlessTheEyeIsOutside) {
    const Scene scene = scene_of({.textures = {{"wall", kWall}}, .worldspawn = "MaxRange 70"});
    EXPECT_THAT(middle(scene), IsColor(vec3(0)));
    EXPECT_THAT(middle(scene, {{10, 0, 0}}), IsColor(lit(with_gamma(kWall))));
    EXPECT_THAT(middle(scene, {{-900, 0, 0}}), IsColor(lit(with_gamma(kWall))));
}

TEST_P(Pixels, OfAnEntityInTheWorldsPlaneNeverFlicker) {
    for (const char* keys : {"", "rendermode 4 renderamt 255", "rendermode 2 renderamt 255"}) {
        TestMap map{.textures = {{"wall", kBlack}, {"pane", kWhite}},
                    .room = {{{-3000, -3000, -128}, {3000, 3000, 3000}}, 0, {}}};
        map.add({{{-4500, -4500, -50}, {4500, 4500, -28.3F}}, 1, {}}, "func_rotating",
                formatted("origin 0,0,-99.7 angle 33 {}", keys));
        const RunningLevel running(scene_of(map));
        const auto renderer =
            make_renderer(GetParam(), running.level(), {.width = 96, .height = 64});
        for (int count = 0; count < 40; ++count) {
            const auto step = static_cast<float>(count);
            const vec3 eye(11.3F * step, -7.1F * step, -120 + 0.8F * step * step);
            renderer->draw(running.world().build_frame(
                {eye, {30 + 1.5F * step, 37 * step, step / 4}, 50}, 1.5F));
            ASSERT_EQ(std::ranges::count(renderer->picture().pixels, kWhite), 96 * 64)
                << keys << ", step " << step;
        }
    }
}

TEST_P(Pixels, OfAnOverviewShowTheFloorUnderARoof) {
    TestMap map{.textures = {{"wall", kWall}, {"pane", kPane}}};
    map.add({{{-64, -64, 64}, {0, 64, 72}}, 1}, "func_wall")
        .add({{{64, 64, -128}, {128, 128, -100}}, 1}, "func_wall");
    const Scene scene = scene_of(map.add_point("info_player_start", "origin 0,0,-92"));
    Camera camera = overview_of(scene).camera(1);
    EXPECT_THAT(picture(scene, camera).at(100, 128), IsColor(lit(with_gamma(kWall))));
    EXPECT_THAT(picture(scene, camera).at(220, 36),
                IsColor(lit(with_gamma(kPane))));  // +X right, +Y up
    camera.roof_cut = 100;
    EXPECT_THAT(picture(scene, camera).at(100, 128), IsColor(lit(with_gamma(kPane))));
}

TestMap quake_room(const std::string& name, std::function<uint8_t(int, int)> index) {
    return {.format = BspFormat::Bsp29,
            .textures = {{.name = name, .index = std::move(index), .width = 64, .height = 32}}};
}

TEST_P(Pixels, OfQuakeTakeDoubleLightAndNoGammaUnlessFullbright) {
    const Image image = picture(scene_of(
        quake_room("wall", [](int x, int) { return x < 32 ? uint8_t{223} : uint8_t{224}; })));
    EXPECT_THAT(image.at(112, 128), IsColor(lit({223, 32, 50}, 100, 2)));
    EXPECT_THAT(image.at(144, 128), IsColor(vec3(224, 31, 50)));
}

TEST_P(Pixels, OfQuakesSkyShowTheFarLayerThroughTheNear) {
    // Straight up, the near layer has drifted by t / 8 of itself. Its first half is clear.
    const Scene scene = scene_of(quake_room("sky1", [](int x, int) {
        return x >= 32 ? uint8_t{200} : x < 16 ? uint8_t{0} : uint8_t{40};
    }));
    const Camera up{vec3(0), {-90, 0, 0}};
    EXPECT_THAT(middle(scene, up, 2), IsColor(vec3(200, 55, 50)));
    EXPECT_THAT(middle(scene, up, 6), IsColor(vec3(40, 215, 50)));
}

}  // namespace
}  // namespace leafcast::test
