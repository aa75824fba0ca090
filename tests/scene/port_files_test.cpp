// The files of Half-Life's Dreamcast port, made here by the rules that are known of them.
#include "leafcast/cook/dreamcast/light.h"
#include "support/pictures.h"
#include "support/test_models.h"

namespace leafcast::test {
namespace {

/// A red `.pvr` texture of 8x8, in RGB565 and not twiddled.
Buffer red_pvr() {
    Writer file;
    file.name("GBIX", 4)
        .put(8, uint64_t{0})
        .name("PVRT", 4)
        .put(136, uint8_t{1}, uint8_t{9}, uint16_t{0}, uint16_t{8}, uint16_t{8});
    for (int i = 0; i < 64; ++i) file.put(uint16_t{0xf800});
    return file.bytes;
}

Buffer port_wad(const std::string& name) {
    const Buffer lump = red_pvr();
    const auto size = static_cast<int32_t>(lump.size());
    return Writer()
        .name("WAD3", 4)
        .put(1, 12 + size)
        .append(lump)
        .put(12, size, size, 0x47)
        .name(name, 16)
        .bytes;
}

constexpr Rgba kPortRed{255, 0, 0, 255};

TEST(PortFiles, LightComesFromAnLt2WithOrWithoutItsMagic) {
    for (const std::string& magic : {std::string(), std::string("LT2\0", 4), std::string("LT2a")}) {
        Writer payload;
        if (magic == "LT2a") payload.put(uint8_t{0}).append(Buffer(12, 33));
        for (int row = 0; row < 17 && magic != "LT2a"; ++row) payload.append(Buffer{1, 33, 33, 33});
        Writer file;
        file.append(bytes_of(magic)).put(size_of(payload.bytes), 6).append(payload.bytes);
        file.append(Buffer(-payload.bytes.size() % 4)).put(0, -1, 0, 0, 0, 0);
        MemoryGame game{TestMap()};
        game.files["/games/mod/maps/TEST.LT2"] = file.bytes;
        const Scene scene = game.scene();
        EXPECT_THAT(game.warning_codes(), testing::ElementsAre(Code::StaleSideFile))
            << "it is unlike the map's own";
        EXPECT_EQ(scene.faces[1].lightmap.style_count, 0U);
        EXPECT_THAT(scene.light,
                    testing::AllOf(testing::SizeIs(5 * 17 * 17 * 3), testing::Each(33)));
    }
}

TEST(PortFiles, AnLt2ThatDoesNotFitIsLeftOutWithAWarning) {
    for (const Buffer& file :
         {Writer().name("LT2b", 4).put(0, 0).bytes, Writer().put(0, 1, 0).bytes,
          Writer().put(4, 6, 0, 0, 0, 0, 0, 0, 0).bytes}) {
        MemoryGame game{TestMap()};
        game.files["/games/mod/maps/test.lt2"] = file;
        EXPECT_THAT(game.scene().light, testing::Each(100));
        EXPECT_THAT(game.warning_codes(), testing::ElementsAre(Code::DamagedCompanion));
    }
}

TEST(PortFiles, AnLt2OfOursReadsBackWithinItsBound) {
    const auto hills = [](int s, int t) {
        return Rgba{static_cast<uint8_t>(s * s / 2), static_cast<uint8_t>(s * t / 2), 9, 255};
    };
    MemoryGame game(TestMap{.room = {{vec3(-128), vec3(128)}, 0, {{0, hills}, flat_light(50, 3)}}});
    const Scene before = game.scene();
    for (const LightCodec codec : {LightCodec::Rows, LightCodec::Grid}) {
        dreamcast::LightTally tally;
        game.files["/games/mod/maps/test.lt2"] =
            write_lt2(dreamcast::cook_lt2(Level::in(cook(before)), {codec, 3}, tally).value());
        const Scene after = game.scene();
        ASSERT_EQ(after.light.size(), before.light.size());
        EXPECT_NE(after.light, before.light);
        for (size_t i = 0; i < after.light.size(); ++i)
            ASSERT_NEAR(after.light[i], before.light[i], 3);
    }
}

TEST(PortFiles, ATexNamesTheTexturesAndSetsTheirScale) {
    MemoryGame game{TestMap()};
    const float repeats = length(vec3(game.scene().mappings[0].texture.u));
    game.files["/games/mod/maps/test.tex"] =
        Writer().put(1, 8).name("brick", 16).put(64, 64, 0, 0, 0, 0).bytes;
    game.files["/games/mod/test.wad"] = port_wad("BRICK");
    const Scene scene = game.scene();
    EXPECT_EQ(scene.textures[0].image().at(7, 7), kPortRed);
    EXPECT_FLOAT_EQ(length(vec3(scene.mappings[0].texture.u)), repeats / 4);
}

TEST(PortFiles, NumberedWadsGoBeforeAMapsOwnPixelsUpToAGap) {
    MemoryGame game{TestMap()};
    game.files["/games/mod/test.wad"] = game.files["/games/mod/3_test.wad"] = port_wad("wall");
    game.files["/games/mod/1_test.wad"] = port_wad("other");
    EXPECT_EQ(game.scene().textures[0].image().at(0, 0), kWhite);
    game.files["/games/mod/2_test.wad"] = port_wad("another");
    EXPECT_EQ(game.scene().textures[0].image().at(0, 0), kPortRed);
}

TEST(PortFiles, ASkinMayBeAPvr) {
    constexpr size_t kSkinTableAt = 184;
    constexpr size_t kPixelsAt = 76;
    MemoryGame game;
    Buffer model = pennant();
    const auto table = ByteReader(Bytes(model).subspan(kSkinTableAt), "").read<uint32_t>();
    game.files["/games/mod/a.mdl"] = model;
    const SceneTexture before = game.scene("/games/mod/a.mdl").textures[0];
    overwrite(model, table + kPixelsAt, size_of(model));
    game.files["/games/mod/a.mdl"] = Writer().append(model).append(red_pvr()).bytes;
    const Image skin = game.scene("/games/mod/a.mdl").textures[0].image();
    EXPECT_EQ(skin.width, before.width);
    EXPECT_THAT(skin.pixels, testing::Each(kPortRed));
}

}  // namespace
}  // namespace leafcast::test
