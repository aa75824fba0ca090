// The rarer keys and classes of other compilers that change a map's light.
#include "compile/lighting.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

const Block kLampPane{{-64, -64, -160}, {64, 64, -159}, "lamp"};

TestSource under_a_lamp(const std::string& words = "") {
    return TestSource::room().add("light", "origin 0,0,-56 _light 200 " + words);
}

TEST(LightKeys, ACustomShadowTintsWhatPassesIt) {
    const PlainBsp map =
        under_a_lamp()
            .add("func_wall", "zhlt_lightflags 2 zhlt_customshadow 1,0.5,0", {kLampPane})
            .compiled(kNoBounce);
    const vec3 color = lights_at(map, kUnderfoot).at(0);
    EXPECT_NEAR(color.r, as_half_life_stores(20), 1);
    EXPECT_NEAR(color.g, as_half_life_stores(10), 1);
    EXPECT_EQ(color.b, 0);
}

TEST(LightKeys, SwitchedLightBouncesAndSoDoesWhatALightBounceSwitches) {
    const dvec3 behind_the_spot(0, 0, 256);
    const auto spot = [](const std::string& words) {
        return TestSource::room().add("light_spot",
                                      "origin 0,0,-56 _light 900 pitch -90 _cone 20 " + words);
    };
    const float steady = red_at(spot("").compiled({.bounces = 3}), behind_the_spot);
    EXPECT_GT(steady, 10);
    EXPECT_NEAR(red_at(spot("targetname a").compiled({.bounces = 3}), behind_the_spot, 32), steady,
                1);

    const PlainBsp map = spot("")
                             .add("func_wall", "targetname mirror", {kLampPane})
                             .add("light_bounce", "origin 9,9,9 target mirror targetname on")
                             .compiled({.bounces = 3});
    EXPECT_GT(red_at(map, behind_the_spot, 32), 10);
    EXPECT_LT(red_at(map, behind_the_spot), steady);
}

TEST(LightKeys, ASwitchedLampAddsUpWithASteadyOneAsTwoSteadyOnesDo) {
    const PlainBsp map =
        under_a_lamp().add("light", "origin 0,0,-56 _light 200 targetname a").compiled(kNoBounce);
    EXPECT_NEAR(red_at(map, kUnderfoot) + red_at(map, kUnderfoot, 32), as_half_life_stores(2 * 20),
                1);
}

TEST(LightKeys, AnEntitysUndrawnSidesCastNoShadowAndItsTriggerTextureIsUndrawn) {
    const PlainBsp map =
        under_a_lamp()
            .add("func_wall", "zhlt_lightflags 2", {{kLampPane.min, kLampPane.max, "AAATRIGGER"}})
            .compiled(kNoBounce);
    EXPECT_EQ(map.bsp.models[1].faces.count, 0U);
    EXPECT_NEAR(red_at(map, kUnderfoot), as_half_life_stores(20), 1);
}

TEST(LightKeys, TexturesAreTranslucentFadeOrAreSmoothedAsTheyAreListed) {
    const TestSource pane = under_a_lamp().add("func_wall", "", {kLampPane});
    const double above = 200.0 * 200 * 200 / 10 / (103 * 103);
    EXPECT_EQ(red_at(pane.compiled(kNoBounce), {0, 0, -160}), 0);
    EXPECT_NEAR(red_at(TestSource(pane).add("info_translucent", "LAMP 0.25").compiled(kNoBounce),
                       {0, 0, -160}),
                as_half_life_stores(above / 4), 3);

    const double cosine = 200 / std::hypot(200, 192);
    EXPECT_NEAR(red_at(under_a_lamp().add("info_angularfade", "wall 3").compiled(kNoBounce),
                       {192, 0, -256}),
                as_half_life_stores(20 * 2 * std::pow(cosine, 5)), 1);

    const auto step_at_an_edge = [](const TestSource& source) {
        const std::vector<vec3> sides = lights_at(
            TestSource(source).add({{100, -32, -256}, {164, 32, -192}}).compiled(kNoBounce),
            {132, 32, -192});
        return std::abs(sides.at(0).r - sides.at(1).r);
    };
    EXPECT_GT(step_at_an_edge(under_a_lamp()), 30);
    EXPECT_LT(step_at_an_edge(under_a_lamp().add("info_smoothvalue", "wall 100")), 5);
}

TEST(LightKeys, TheFloorUnderAnEntityTakesTheLightUnderAnother) {
    const PlainBsp map = under_a_lamp()
                             .add("info_target", "targetname bright origin 1,-1,-200")
                             .add("cycler", "zhlt_copylight bright origin 200,200,-250")
                             .compiled(kNoBounce);
    EXPECT_NEAR(red_at(map, {200, 200, -256}), red_at(map, kUnderfoot), 1);
    EXPECT_LT(red_at(map, {-200, 200, -256}), red_at(map, kUnderfoot) - 20);
}

TEST(LightKeys, AModelCastsAShadowIfItAsksTo) {
    const auto darkened_luxels = [](const std::string& words) {
        TestSource source =
            TestSource::room()
                .add("light", "origin -200,-150,-56 _light 200")
                .add("cycler", "origin 0,0,-200 scale 3 model models/a.mdl " + words);
        source.files["models/a.mdl"] = as_text(pennant());
        return std::ranges::count(source.compiled(kNoBounce).bsp.light, 0);
    };
    EXPECT_GT(darkened_luxels("zhlt_studioshadow 1"), darkened_luxels("") + 10);
}

TEST(LightKeys, AnEmbeddedLightmapIsPaintedIntoATextureOfItsOwn) {
    for (const std::string texture : {"wall", "!water"}) {
        const PlainBsp map =
            under_a_lamp()
                .add("func_water", "zhlt_embedlightmap 1 zhlt_embedlightmapresolution 2",
                     {{{0, 0, -256}, {240, 128, -200}, texture}})
                .compiled(kNoBounce);
        const auto texel_at = [&](vec3 point) {
            uint32_t face = map.bsp.models[1].faces.first;
            while (!map.face_holds(face, point)) ++face;
            const BspTexinfo& info = map.bsp.texinfos[map.bsp.faces[face].texinfo];
            const Miptex& own = map.bsp.textures[info.texture];
            EXPECT_THAT(own.name, testing::StartsWith("__rad"));
            const glm::uvec2 texel = mod(floor(info.texels.at(point)), vec2(own.width, own.height));
            return static_cast<double>(
                own.palette[size_t{3} * own.indices[texel.y * own.width + texel.x]]);
        };
        const auto light_at = [](double x) {
            return std::pow(as_half_life_stores(144 / std::pow(std::hypot(144, x, 8), 3)), 1.05);
        };
        EXPECT_NEAR(texel_at({200, 8, -200}) / texel_at({8, 8, -200}), light_at(200) / light_at(8),
                    0.05)
            << texture;
        expect_faces_fit_the_games(map);
    }
}

TEST(LightKeys, ParametersFakeSunsAndStrippedFacesAreHeeded) {
    const PlainBsp map = TestSource::room("sky")
                             .add("info_sunlight", "origin 0,0,9 _light 900 pitch -90")
                             .add("info_compile_parameters", "ambient 0.25,0,0")
                             .add("func_wall", "zhlt_striprad 1", {kLampPane})
                             .compiled();
    EXPECT_NEAR(red_at(map, kUnderfoot), as_half_life_stores(32), 1);
    EXPECT_EQ(map.bsp.entities.back().class_name(), "light_environment");
    EXPECT_EQ(map.bsp.faces.back().light_offset, kNone);
}

TEST(LightKeys, TheSkyHasItsSecondColourAcrossFromTheSun) {
    const PlainBsp map =
        TestSource::room("sky")
            .add("light_environment",
                 "origin 0,0,9 pitch -5 _light 0 _diffuse_light 255,0,0 _diffuse_light2 0,0,255")
            .compiled(kNoBounce);
    const vec3 facing_it = lights_at(map, {256, 0, 200}).at(0);
    const vec3 facing_away = lights_at(map, {-256, 0, 200}).at(0);
    EXPECT_GT(facing_it.r, facing_it.b + 10);
    EXPECT_NEAR(facing_away.b, facing_it.r, 4);
}

TEST(LightKeys, QuakesRadiantFacesGoByTheirGroupAndScale) {
    const auto floor_with = [](const std::string& world, const std::string& group) {
        TestSource source =
            TestSource::room()
                .add("func_group", group, {kLampPane})
                .add("light",
                     "origin 0,0,9 _surface lamp light 100 _color 1,1,1 _surflight_group 2");
        source.game = "Quake";
        source.worldspawn = "_surflight_radiosity 1 " + world;
        return red_at(source.compiled(), kUnderfoot);
    };
    const float plain = floor_with("", "_surflight_group 2");
    EXPECT_GT(plain, 5);
    EXPECT_EQ(floor_with("", "_surflight_group 1"), 0);
    EXPECT_NEAR(floor_with("_surflightscale 2", "_surflight_group 2"), 2 * plain, 1.5);
}

}  // namespace
}  // namespace leafcast::test
