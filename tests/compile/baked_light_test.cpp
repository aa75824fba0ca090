#include <glm/gtc/quaternion.hpp>

#include "compile/lighting.h"

namespace leafcast::test {
namespace {

TEST(BakedLight, HalfLifesLampFollowsItsFormula) {
    const PlainBsp map =
        TestSource::room().add("light", "origin 0,0,-56 _light 255,128,0,200").compiled(kNoBounce);
    const double below = 200.0 * 200 * 200 / 10 / (200 * 200);
    const vec3 color = lights_at(map, kUnderfoot).at(0);
    EXPECT_NEAR(color.r, as_half_life_stores(below), 1);
    EXPECT_NEAR(color.g, as_half_life_stores(below * 128 / 255), 1);
    EXPECT_EQ(color.b, 0);
    EXPECT_NEAR(red_at(map, {192, 0, -256}),
                as_half_life_stores(below * std::pow(200 / std::hypot(200, 192), 3)), 1);
}

TEST(BakedLight, QuakesLampsFollowTheirs) {
    const auto below = [](const std::string& words, const std::string& world = "") {
        TestSource source = TestSource::room().add("light", "origin 0,0,-56 " + words);
        source.game = "Quake";
        source.worldspawn = world;
        return lights_at(source.compiled(), kUnderfoot).at(0);
    };
    EXPECT_NEAR(below("").r, (300 - 200) / 2.0, 1);
    EXPECT_NEAR(below("light 300 wait 0.5").r, (300 - 100) / 2.0, 1);
    EXPECT_NEAR(below("light 300 delay 1").r, 300 * 0.64 / 2, 1);
    EXPECT_NEAR(below("light 300 delay 2").r, 300 * 0.64 * 0.64 / 2, 1);
    EXPECT_NEAR(below("light 300 delay 2 wait 1e-30 _color 1,0,0").r, 255, 1);
    EXPECT_EQ(below("_color 1,0,0.5"), vec3(50, 0, 25));
    EXPECT_EQ(below("mangle 0,90,0", "light 40"), vec3(20));
}

TEST(BakedLight, ASpotLightsOnlyItsCone) {
    const PlainBsp map =
        TestSource::room()
            .add("light_spot", "origin 0,0,-56 pitch -90 _cone 20 _cone2 30 _light 200")
            .compiled(kNoBounce);
    EXPECT_NEAR(red_at(map, kUnderfoot), as_half_life_stores(20), 1);
    EXPECT_THAT(red_at(map, {96, 0, -256}), testing::AllOf(testing::Gt(20), testing::Lt(70)));
    EXPECT_EQ(red_at(map, {144, 0, -256}), 0);
}

TEST(BakedLight, TheSunComesOnlyThroughSkyAndCastsShadows) {
    const auto with_roof = [](const std::string& roof) {
        return TestSource::room(roof)
            .add({{64, -64, 0}, {192, 64, 16}})
            .add("light_environment", "origin 0,0,9 pitch -90 _light 50 _diffuse_light 0")
            .compiled(kNoBounce);
    };
    const PlainBsp map = with_roof("sky");
    EXPECT_NEAR(red_at(map, kUnderfoot), as_half_life_stores(50), 1);
    EXPECT_EQ(red_at(map, {128, 0, -256}), 0);
    EXPECT_EQ(red_at(with_roof("wall"), kUnderfoot), 0);
}

TEST(BakedLight, HalfLifesSunShinesAmongQuakesLamps) {
    const PlainBsp map = TestSource::room("sky")
                             .add("light_environment", "origin 0,0,9 pitch -90 _light 100")
                             .add("light", "origin 0,0,99 light 50")
                             .compiled();
    EXPECT_NEAR(red_at(map, kUnderfoot), 50, 1);
}

TEST(BakedLight, TexturesGlowByAnyOfTheThreeWaysToSaySo) {
    const TestSource room = TestSource::room().add({{-32, -32, -128}, {32, 32, -120}, "lamp"});
    TestSource by_file = room;
    by_file.files["Lights.RAD"] = "\xef\xbb\xbfLAMP\t255 255 255 200 // bright\r\nother 1\r\n";
    TestSource by_own_file = room;
    by_own_file.files = {{"lights.rad", "lamp 1 1 1"}, {"maps/test.rad", "lamp 200"}};
    const PlainBsp map =
        TestSource(room).add("info_texlights", "lamp 255,255,255,200").compiled(kNoBounce);
    EXPECT_TRUE(by_file.compiled(kNoBounce).bsp.light == map.bsp.light);
    EXPECT_TRUE(by_own_file.compiled(kNoBounce).bsp.light == map.bsp.light);

    // Against a sum over the underside, which is all of it that the floor below can see.
    const auto sum_at = [](double x) {
        double sum = 0;
        for (int u = -31; u < 32; u += 2) {
            for (int v = -31; v < 32; v += 2)
                sum += 1 / std::pow(std::pow(u - x, 2) + v * v + 128 * 128, 2);
        }
        return sum;
    };
    EXPECT_GT(red_at(map, kUnderfoot), 20);
    EXPECT_NEAR(red_at(map, {32, 0, -256}),
                red_at(map, kUnderfoot) * std::pow(sum_at(32) / sum_at(0), 0.55), 1.5);
    EXPECT_EQ(red_at(map, {0, 0, -128}), 255);
}

TEST(BakedLight, EachFaceTakesTheNearestLightSurfaceThatAllowsIt) {
    const TestSource room =
        TestSource::room()
            .add({{-160, -32, -128}, {-96, 32, -120}, "lamp"})
            .add("func_wall", "targetname right", {{{96, -32, -128}, {160, 32, -120}, "lamp"}});
    const auto under_each = [](const TestSource& source) {
        const PlainBsp map = source.compiled(kNoBounce);
        return std::pair(lights_at(map, {-128, 0, -128}).at(0),
                         lights_at(map, {128, 0, -128}).at(0));
    };
    const auto with_red = [&](const std::string& words) {
        return TestSource(room).add("light_surface",
                                    "_tex LAMP _light 255,0,0 origin -128,0,-100 " + words);
    };
    const auto [left, right] =
        under_each(with_red("").add("light_surface", "_tex lamp _light 0,0,255 origin 128,0,-100"));
    EXPECT_EQ(left, vec3(255, 0, 0));
    EXPECT_EQ(right, vec3(0, 0, 255));
    for (const char* words : {"_frange 100", "_fclass worldspawn"}) {
        EXPECT_EQ(under_each(with_red(words)).first.r, 255) << words;
        EXPECT_LT(under_each(with_red(words)).second.r, 20) << words;
    }
    EXPECT_LT(under_each(with_red("_fname right")).first.r, 20);
    EXPECT_LT(under_each(with_red("_fdist 25")).first.r, 20) << "the underside is 28 away";

    const auto floor_at = [&](double x, const std::string& words) {
        return red_at(with_red("_fclass worldspawn " + words).compiled(kNoBounce), {x, 0, -256});
    };
    EXPECT_NEAR(floor_at(-128, "_scale 4"), floor_at(-128, "") * std::pow(4, 0.55), 2);
    EXPECT_EQ(floor_at(-128, "_scale 0"), 0);
    EXPECT_GT(floor_at(-128, "_texcolor 255,255,255"),
              floor_at(-128, "_texcolor 128,128,128") + 10);
    EXPECT_NEAR(floor_at(-128, "_cone 25 _cone2 30"), floor_at(-128, ""), 2);
    EXPECT_LT(floor_at(16, "_cone 25 _cone2 30"), floor_at(16, "") / 2);
}

TEST(BakedLight, CompilersOwnLightsBecomeOnesThatTheGameCanSwitch) {
    const PlainBsp map =
        TestSource::room()
            .add({{-32, -32, -128}, {32, 32, -120}, "lamp"})
            .add("light_surface", "_tex lamp _light 200 targetname a convertto light_spot")
            .add("light", "origin 200,0,0 style 5 targetname b")
            .compiled(kNoBounce);
    EXPECT_EQ(map.bsp.entities[2].class_name(), "light_spot");
    EXPECT_EQ(red_at(map, {0, 0, -128}, 32), 255);
    EXPECT_EQ(map.bsp.entities[3].text("style"), "33");
}

TEST(BakedLight, WhatPassesASwitchedShadowHasItsStyle) {
    const Block door{{-64, -64, -160}, {64, 64, -150}};
    const PlainBsp map = TestSource::room()
                             .add("light", "origin 0,0,-56 _light 200")
                             .add("func_door", "targetname door zhlt_lightflags 2", {door})
                             .add("light_shadow", "origin 0,0,-240 target door targetname open")
                             .compiled(kNoBounce);
    EXPECT_EQ(red_at(map, kUnderfoot), 0);
    EXPECT_NEAR(red_at(map, kUnderfoot, 32), as_half_life_stores(20), 1);
    EXPECT_GT(red_at(map, {200, 0, -256}), 20);
    EXPECT_EQ(map.bsp.entities[4].class_name(), "light");

    TestSource quake = TestSource::room()
                           .add("light", "origin 0,0,-56")
                           .add("func_door", "_switchableshadow 1", {door});
    quake.game = "Quake";
    EXPECT_EQ(quake.compiled().bsp.entities[3].text("switchshadstyle"), "32");
    EXPECT_NEAR(red_at(quake.compiled(), kUnderfoot, 32), 50, 1);
}

TEST(BakedLight, AnEntityIsLitAtItsLightOrigin) {
    const PlainBsp map =
        TestSource::room()
            .add("light", "origin 0,0,-56 _light 200")
            .add("info_target", "targetname here origin 0,0,-224")
            .add("func_wall", "light_origin here", {{{184, 184, 100}, {216, 216, 116}}})
            .compiled(kNoBounce);
    EXPECT_NEAR(red_at(map, {200, 200, 116}),
                as_half_life_stores(200.0 * 200 * 200 / 10 / (160 * 160)), 3);
}

TEST(BakedLight, FloorsAmbientLightTheLimiterAndNamedListsAreHeeded) {
    const TestSource dark = TestSource::room().add("light", "origin 0,0,0 _light 0");
    EXPECT_NEAR(red_at(TestSource(dark).add("info_minlights", "WALL 0.8").compiled(), kUnderfoot),
                as_half_life_stores(0.8 * 255 / 2), 1);
    EXPECT_NEAR(red_at(dark.compiled({.ambient = vec3(0.25F)}), kUnderfoot),
                as_half_life_stores(32), 1);
    const TemporaryFolder folder;
    const Path list = folder.write("mine.rad", bytes_of("wall 900"));
    EXPECT_EQ(
        red_at(dark.compiled({.bounces = 0, .limiter = 240, .rad_files = {list}}), kUnderfoot),
        240);
    Warnings warnings;
    EXPECT_TRUE(
        TestSource::room().add({dvec3(100), dvec3(116), "~lamp"}).try_compile({}, &warnings));
    EXPECT_THAT(warnings,
                testing::Contains(testing::Field(&Diagnostic::message,
                                                 testing::HasSubstr("no lights.rad was found"))));
}

TEST(BakedLight, SwitchedLightsGetAStyleForEachName) {
    const PlainBsp map = TestSource::room()
                             .add("light", "origin 0,0,-56 _light 200 targetname a")
                             .add("light", "origin 0,0,-56 _light 100 targetname b")
                             .add("light", "origin 0,0,-56 _light 200 targetname a")
                             .add("light", "origin 0,0,-56 _light 200 style 5")
                             .compiled(kNoBounce);
    EXPECT_EQ(map.bsp.entities[3].text("style"), "33");
    EXPECT_EQ(map.bsp.entities[4].text("style"), "32");
    EXPECT_EQ(red_at(map, kUnderfoot), 0);
    EXPECT_NEAR(red_at(map, kUnderfoot, 32), as_half_life_stores(40), 1);
    EXPECT_NEAR(red_at(map, kUnderfoot, 5), as_half_life_stores(20), 1);
}

TEST(BakedLight, NoneGetsThroughAThinWall) {
    for (const char* class_name : {"func_group", "func_detail", "func_detail_wall", "func_wall"}) {
        Block wall{{37, -400, -400}, {38, 400, 400}};
        wall.turn = mat3_cast(angleAxis(0.1, normalize(dvec3(0, 1, 2))));
        TestSource source = TestSource::room().add(class_name, "zhlt_lightflags 2", {wall});
        source.add("light", "origin -40,0,-200 _light 400").add("info_target", "origin 200,0,0");
        const PlainBsp map = source.compiled({.quality = Quality::Draft});
        std::mt19937 random(1);
        for (int i = 0; i < 400; ++i) {
            const dvec3 from(150, 0, 0);
            const dvec3 direction = random_direction(random);
            const dvec3 point = *map.ray(from, from + 2000.0 * direction).stop;
            // The world's tree lets a ray through an entity.
            if ((transpose(wall.turn) * (point - dvec3(37.5, 0, 0))).x < 0.4) continue;
            ASSERT_THAT(lights_at(map, point), testing::Each(vec3(0))) << class_name;
        }
        EXPECT_GT(red_at(map, {-40, 0, -256}), 100);
    }
}

TEST(BakedLight, ItBouncesRoundCornersAndHasNoSeams) {
    const TestSource source = TestSource::room()
                                  .add({{-64, -64, -200}, {64, 64, -190}})
                                  .add("light", "origin 10,20,0 _light 400");
    EXPECT_EQ(red_at(source.compiled(kNoBounce), {0, 0, -200}), 0);
    const PlainBsp map = source.compiled();
    EXPECT_GT(red_at(map, {0, 0, -200}), 5);
    size_t seams = 0;
    for (uint32_t face = 0; face < map.bsp.faces.size(); ++face) {
        const std::vector<vec3> corners = map.corners_of(face);
        for (size_t i = 0; i < corners.size(); ++i) {
            const vec3 point = mix(corners[i], corners[(i + 1) % corners.size()], 0.43F);
            if (point.z != -256 || std::max(std::abs(point.x), std::abs(point.y)) == 256) continue;
            const std::vector<vec3> both = lights_at(map, point);
            EXPECT_NEAR(both.front().r, both.back().r, 1);
            seams += both.size() - 1;
        }
    }
    EXPECT_GT(seams, 4U);
}

TEST(BakedLight, GentleEdgesAreSmoothedAndSharpOnesAreNot) {
    const auto step_at_the_ridge = [](const std::string& words) {
        // Two slabs that cross, and leave a valley of 30 degrees along the Y axis.
        std::vector<Block> slabs(2, {{-300, -256, -164}, {300, 256, -100}});
        slabs[0].turn = mat3_cast(angleAxis(glm::radians(15.0), dvec3(0, 1, 0)));
        slabs[1].turn = transpose(slabs[0].turn);
        const PlainBsp map = TestSource::room()
                                 .add("func_group", words, slabs)
                                 .add("light", "origin 220,0,60 _light 300")
                                 .compiled(kNoBounce);
        const double z = -132 + 32 / std::cos(glm::radians(15.0));
        const std::vector<vec3> both = lights_at(map, {0, 3, z});
        EXPECT_EQ(both.size(), 2U);
        return std::abs(both.front().r - both.back().r);
    };
    EXPECT_LT(step_at_the_ridge(""), 4);
    EXPECT_GT(step_at_the_ridge("_phong_angle 20"), 20);
}

TEST(BakedLight, AnEntityCastsAShadowOnlyIfAskedAndNotThroughItsHoles) {
    const auto below = [](const std::string& words, const std::string& texture) {
        return red_at(
            TestSource::room()
                .add("func_wall", words,
                     {{{-200, -200, -250}, {200, 200, -249}, "null", glm::dmat3(1), texture}})
                .add("light", "origin 0,0,-56 _light 200")
                .compiled(kNoBounce),
            kUnderfoot);
    };
    EXPECT_NEAR(below("", "wall"), as_half_life_stores(20), 1);
    EXPECT_EQ(below("zhlt_lightflags 2", "wall"), 0);
    const PlainBsp barred =
        TestSource::room()
            .add("func_wall", "_shadow 1", {{{-200, -200, -250}, {200, 200, -249}, "{bars"}})
            .add("light", "origin 0,0,-56 _light 200")
            .compiled(kNoBounce);
    EXPECT_NEAR(red_at(barred, kUnderfoot), as_half_life_stores(10), 1);
}

TEST(BakedLight, AMapWithNoLampIsLeftFullyBright) {
    EXPECT_TRUE(TestSource::room().compiled().bsp.light.empty());
}

}  // namespace
}  // namespace leafcast::test
