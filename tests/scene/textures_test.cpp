#include <set>

#include "leafcast/export/png.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr Rgba kRed{255, 0, 0, 255};

TEST(Textures, ComeFromAWadOrALooseImageAtTheSizeTheMapStates) {
    TestMap map{.textures = {{.name = "WALL", .width = 64, .embedded = false}}};
    MemoryGame game(map);
    game.files["/games/mod/textures/wall.TGA"] = tga_of(8, [](int, int) { return kRed; });
    Scene scene = game.scene();
    EXPECT_EQ(scene.textures[0].width, 8U);
    EXPECT_EQ(scene.mappings[scene.faces[5].mapping].texture.at({64, 16, 0}), vec2(1, 1));

    game.files["/games/valve/any.wad"] = wad_of({{"wall", kRed}});
    scene = game.scene();
    EXPECT_EQ(scene.textures[0].palette.at(0), kRed);
    EXPECT_THAT(game.warnings, IsEmpty());
}

TEST(Textures, OneWarningNamesThoseMissingAndWhereItLooked) {
    TestMap map{.worldspawn = "wad C:\\hl\\gone.wad"};
    for (const char* name : {"floor", "aaatrigger"})
        map.textures.push_back({.name = name, .embedded = false});
    map.textures[0].embedded = false;
    map.add({{vec3(0), vec3(8)}, 1}, "func_wall").add({{vec3(0), vec3(8)}, 2}, "trigger_once");
    MemoryGame game(map);
    EXPECT_TRUE(game.scene().textures[0].missing);
    ASSERT_THAT(game.warning_codes(), ElementsAre(Code::MissingTexture));
    EXPECT_THAT(game.warnings[0].message,
                AllOf(HasSubstr("wall, floor"), HasSubstr("gone.wad"), HasSubstr("/games/mod"),
                      Not(HasSubstr("aaatrigger"))));
}

TEST(Textures, QuakesPaletteComesFromAFileAPakOrAWad) {
    MemoryGame game(TestMap{.format = BspFormat::Bsp29});
    Writer wad;
    wad.name("WAD2", 4)
        .put(1, 12 + 768)
        .append(test_quake_palette())
        .put(12, 768, 768, 0x40)
        .name("PALETTE", 16);
    const std::pair<const char*, Buffer> homes[] = {
        {"/games/id1/gfx/palette.lmp", test_quake_palette()},
        {"/games/id1/pak0.pak", pak_of({{"gfx/palette.lmp", test_quake_palette()}})},
        {"/games/mod/q.wad", wad.bytes}};
    for (const auto& [path, bytes] : homes) {
        game.files[path] = bytes;
        EXPECT_EQ(game.scene().textures[0].palette.at(5), (Rgba{5, 250, 50, 255})) << path;
        game.files.erase(path);
    }
    game.scene();
    ASSERT_THAT(game.warning_codes(), ElementsAre(Code::MissingPalette));
    EXPECT_THAT(game.warnings[0].message, HasSubstr("gfx/palette.lmp in /games/mod"));
}

TEST(Textures, RandomTilesVaryByFaceUnlessSwitchedOff) {
    TestMap map{.textures = {{"-0tile"}, {"-1TILE"}, {"-2tile"}, {"-0other"}}};
    for (int i = 0; i < 8; ++i)
        map.add({{vec3(16.0F * static_cast<float>(i)), vec3(128)}}, "func_wall");
    const auto shown = [&](bool random_tiles) {
        const Scene scene = MemoryGame(map).scene(MemoryGame::kMap, {random_tiles});
        std::set<uint32_t> textures;
        for (const SceneFace& face : scene.faces) textures.insert(scene.material_of(face).texture);
        return textures;
    };
    EXPECT_THAT(shown(true), ElementsAre(0, 1, 2));
    EXPECT_THAT(shown(false), ElementsAre(0));
}

Buffer red_bmp() {
    Writer bmp;
    bmp.name("BM", 2).put(70, 0, 54, 40, 2, 2, uint16_t{1}, uint16_t{24}).name("", 24);
    for (int row = 0; row < 2; ++row) bmp.append(Buffer{0, 0, 255, 0, 0, 255, 0, 0});
    return bmp.bytes;
}

TEST(Sky, TakesTgaBmpAndPngOfAnySizeAndGreysWhatIsMissing) {
    MemoryGame game(TestMap{.textures = {{"sky"}}, .worldspawn = "skyname Dusk"});
    game.files["/games/mod/gfx/env/duskRT.tga"] = tga_of(8, [](int, int) { return kRed; });
    game.files["/games/mod/gfx/env/dusklf.BMP"] = red_bmp();
    game.files["/games/valve/gfx/env/duskbk.png"] = encode_png(Image(4, 4, kRed)).value();
    const Scene scene = game.scene();
    for (uint32_t side = 0; side < 6; ++side) {
        const SceneTexture& texture = scene.textures.at(scene.sky.first_texture + side);
        EXPECT_EQ(texture.texels.at(0), side < 3 ? 255 : 128);
    }
    ASSERT_THAT(game.warning_codes(), ElementsAre(Code::MissingSky));
    EXPECT_THAT(game.warnings[0].message,
                AllOf(HasSubstr("gfx/env/Duskup"), Not(HasSubstr("Duskrt"))));
}

TEST(Sky, AnImageThatIsCutShortIsNotUsed) {
    MemoryGame game(TestMap{.textures = {{"sky"}}, .worldspawn = "skyname s"});
    Buffer& file = game.files["/games/mod/gfx/env/srt.tga"] =
        tga_of(32, [](int, int) { return kRed; });
    file.resize(file.size() / 2);
    game.scene();
    EXPECT_THAT(game.warning_codes(), ElementsAre(Code::DamagedCompanion, Code::MissingSky));
}

TEST(Sky, FallsBackOnDesert) {
    MemoryGame game(TestMap{.textures = {{"sky"}}, .worldspawn = "skyname gone"});
    game.files["/games/valve/gfx/env/desertrt.bmp"] = red_bmp();
    const Scene scene = game.scene();
    EXPECT_EQ(scene.textures.at(scene.sky.first_texture).texels.at(0), 255);
}

}  // namespace
}  // namespace leafcast::test
