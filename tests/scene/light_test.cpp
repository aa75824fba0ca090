#include <map>

#include "leafcast/formats/lightmap_extents.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

float luxels_across(vec3 far_corner, vec4 axis) {
    const std::array corners{vec3(0), far_corner};
    return lightmap_extents(corners, {axis, vec4(0)}, 16).size.x;
}

TEST(Extents, TheSumIsRoundedToAFloat) {
    // 160 * 0.1F is 16.00000024 as a double, which would take a third luxel.
    EXPECT_EQ(luxels_across({160, 0, 0}, {0.1F, 0, 0, 0}), 2);
}

TEST(Extents, ButItsTermsAreNot) {
    // 4000 * 0.1F is 400.000006, and 400 as a float, which would save the third luxel.
    EXPECT_EQ(luxels_across({4000, 384, 0}, {0.1F, -1, 0, 0}), 3);
}

// A compiler writes lightmaps one after another, so the gaps between them give their sizes.
TEST_F(Corpus, LightmapSizesFillTheGapsBetweenOffsets) {
    size_t agree = 0;
    size_t differ = 0;
    for (const Path& path : maps()) {
        const Scene scene = scene_on_disk(path);
        if (scene.game != Game::HalfLife) continue;
        std::map<uint32_t, uint32_t> ends;
        for (const SceneFace& face : scene.faces) {
            const SceneLightmap& map = face.lightmap;
            if (map.style_count > 0)
                ends[map.offset] = map.offset + map.style_count * map.block_bytes();
        }
        // Overlap is always wrong. A gap may be the light of a face that is drawn unlit.
        for (auto at = ends.begin(); at != ends.end() && std::next(at) != ends.end(); ++at) {
            const uint32_t next = std::next(at)->first;
            agree += at->second == next ? 1U : 0U;
            differ += at->second > next ? 1U : 0U;
        }
    }
    EXPECT_GT(agree, 100'000U);
    EXPECT_LE(differ, 21U);
}

TEST(FaceLight, SpecialFacesAndUnlitMapsAreFullBrightAndBareFacesBlack) {
    TestMap map;
    map.add({{vec3(0), vec3(8)}, 0, {}, true}, "func_wall")
        .add({{vec3(0), vec3(8)}, 0, {}}, "func_wall");
    const Scene scene = scene_of(map);
    EXPECT_FALSE(scene.faces[6].lit);
    EXPECT_TRUE(scene.faces[12].lit);
    EXPECT_EQ(scene.faces[12].lightmap.style_count, 0U);

    map.room.lights.clear();
    EXPECT_FALSE(scene_of(map).faces[0].lit);
}

TEST(FaceLight, SamplesPastTheLumpAreNotRead) {
    MemoryGame game{TestMap()};
    Buffer& bytes = game.files[MemoryGame::kMap];
    overwrite(bytes, offset_of(bytes, kFaces) + 16, 6 * 3 * 17 * 17 - 10);
    EXPECT_EQ(game.scene().faces[0].lightmap.style_count, 0U);
    EXPECT_THAT(game.warning_codes(), ElementsAre(Code::DamagedLight));
}

TEST(FaceLight, XashMapsStateTheirOwnScale) {
    MemoryGame game(TestMap{.format = BspFormat::Bsp30Ext, .light_step = 8});
    const Scene scene = game.scene();
    EXPECT_EQ(scene.faces[5].lightmap.width, 33U);
    EXPECT_EQ(scene.mappings[scene.faces[5].mapping].light.at({80, 8, 0}), vec2(10, 1));
    EXPECT_THAT(game.warnings, IsEmpty());
}

TEST(FaceLight, DecoupledLightmapsKeepTheirStatedSizeAndAxes) {
    TestMap map{.format = BspFormat::Bsp2};
    Writer lump;
    for (int face = 0; face < 6; ++face)
        lump.put(uint16_t{5}, uint16_t{3}, 15 * face, vec4(0.5, 0, 0, 2), vec4(0, 0, 1, 0));
    map.bspx["DECOUPLED_LM"] = lump.bytes;
    const Scene scene = scene_of(map);
    EXPECT_EQ(scene.faces[2].lightmap.block_bytes(), 45U);
    EXPECT_EQ(scene.faces[2].lightmap.offset, 90U);
    EXPECT_EQ(scene.mappings[scene.faces[2].mapping].light.at({4, 0, 1}), vec2(4, 1));
}

TEST(Lit, ColorsAQuakeMapIfItFits) {
    MemoryGame game(TestMap{.format = BspFormat::Bsp29});
    Buffer& lit = game.files["/games/mod/maps/TEST.LIT"];
    lit = Writer().name("QLIT", 4).put(1).append(Buffer(size_t{3} * 6 * 17 * 17, 9)).bytes;
    EXPECT_EQ(game.scene().light.at(0), 9);
    EXPECT_THAT(game.warnings, IsEmpty());

    lit.resize(lit.size() - 3);
    EXPECT_EQ(game.scene().light.at(0), 100);
    EXPECT_THAT(game.warning_codes(), ElementsAre(Code::DamagedCompanion));
}

TEST(LightStyles, SwitchedLightsStartAsTheirEntitiesSay) {
    TestMap map;
    map.add_point("light", "targetname a style 32 spawnflags 1 pattern az")
        .add_point("light_spot", "targetname b style 33 pattern az")
        .add_point("light", "targetname c style 34")
        .add_point("light", "targetname d style 5 pattern zz")
        .add_point("light", "style 34 spawnflags 1")
        .add_point("func_wall", "style 35 spawnflags 1");
    const Scene scene = scene_of(map);
    EXPECT_THAT(std::vector(&scene.light_styles[32], &scene.light_styles[36]),
                ElementsAre("a", "az", "m", ""));
    EXPECT_EQ(scene.light_styles[5], "jklmnopqrstuvwxyzyxwvutsrqponmlkj");
}

}  // namespace
}  // namespace leafcast::test
