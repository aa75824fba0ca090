#include <random>

#include "support/console.h"
#include "support/pictures.h"

namespace leafcast::test {
namespace {

std::vector<int> decoded(LightCodec codec, const Buffer& bytes, glm::uvec2 size) {
    std::vector<int> channels;
    EXPECT_EQ(coded_light_size(codec, bytes, size), bytes.size());
    const uint8_t* end = decode_light(codec, bytes.data(), size, [&](Luxel luxel) {
        channels.insert(channels.end(), {luxel.r, luxel.g, luxel.b});
    });
    EXPECT_EQ(end, bytes.data() + bytes.size());
    return channels;
}

// The next three tests are worked by hand from the rules of Half-Life's Dreamcast port.

TEST(LightCodecs, DeltasStepFromTheLuxelBefore) {
    // The first luxel is 31, 2, 1 in five bits each. Then red falls by 3 while green and blue rise
    // by 15 and 1. Then green and blue fall.
    EXPECT_THAT(
        decoded(LightCodec::Delta,
                Writer().put(std::array<uint16_t, 3>{0x7c41, 0xcde1, 0x8222}).bytes, {3, 1}),
        testing::ElementsAre(248, 16, 8, 245, 31, 9, 245, 30, 7));
}

TEST(LightCodecs, RowsEachHaveTheirOwnSamples) {
    EXPECT_THAT(decoded(LightCodec::Rows, {2, 0, 10, 100, 5, 10, 0, 1, 7, 8, 9}, {3, 2}),
                testing::ElementsAre(0, 10, 100, 3, 10, 50, 5, 10, 0, 7, 8, 9, 7, 8, 9, 7, 8, 9));
    EXPECT_EQ(coded_light_size(LightCodec::Rows, Buffer{0, 1, 2, 3}, {3, 1}), 0U);
}

TEST(LightCodecs, GridsHaveTheirColumnsInTheHighHalfOfTheirByte) {
    Buffer grid{0x10};
    for (const int red : {0, 40, 80, 100, 100, 200})
        grid.insert(grid.end(), {static_cast<uint8_t>(red), 0, 0});
    const std::vector<int> channels = decoded(LightCodec::Grid, grid, {5, 3});
    std::vector<int> reds;
    for (size_t i = 0; i < channels.size(); i += 3) reds.push_back(channels[i]);
    EXPECT_THAT(reds, testing::ElementsAre(0, 20, 40, 60, 80, 50, 60, 70, 105, 140, 100, 100, 100,
                                           150, 200));
}

TEST(LightCodecs, KeepTheirBoundOrDecline) {
    std::mt19937 random(7);
    for (int turn = 0; turn < 150; ++turn) {
        const auto below = [&](unsigned end) { return static_cast<unsigned>(random() % end); };
        const glm::uvec2 size(1 + below(17), 1 + below(17));
        const unsigned noise = 1U << below(9);
        Buffer rgb;
        for (unsigned i = 0; i < 3 * size.x * size.y; ++i)
            rgb.push_back(static_cast<uint8_t>(
                std::min(i / 3 % size.x * 9 + i / 3 / size.x * 4 + below(noise), 255U)));
        const auto bound = static_cast<int>(below(12));
        const auto expect_within = [&](const dreamcast::CodedLight& coded) {
            const std::vector<int> channels = decoded(coded.codec, coded.bytes, size);
            for (size_t i = 0; i < rgb.size(); ++i)
                ASSERT_NEAR(channels.at(i), rgb[i], bound) << turn;
        };
        for (const LightCodec codec : {LightCodec::Delta, LightCodec::Rows, LightCodec::Grid}) {
            const auto coded = dreamcast::encode_light({size, rgb}, codec, bound);
            ASSERT_TRUE(coded || (codec == LightCodec::Delta && bound < 7)) << turn;
            if (coded) expect_within(*coded);
        }
        const dreamcast::CodedLight best = dreamcast::encode_light({size, rgb}, bound);
        expect_within(best);
        EXPECT_LE(best.bytes.size(), rgb.size());
    }
}

TEST(LightCodecs, EachDrawAsTheRawLightDoes) {
    const auto slope = [](int s, int t) {
        return Rgba{static_cast<uint8_t>(8 * s), static_cast<uint8_t>(8 * t), 40, 255};
    };
    const Scene scene =
        scene_of(TestMap{.room = {{vec3(-128), vec3(128)}, 0, {{0, slope}, flat_light(30, 1)}}});
    const Image raw = draw(Backend::Soft, scene, {});
    for (const LightCodec codec :
         {LightCodec::Raw, LightCodec::Delta, LightCodec::Rows, LightCodec::Grid}) {
        const RunningLevel running(for_console(scene, {codec}).block);
        EXPECT_GT(psnr(draw(Backend::Soft, running, {}), raw), 36);
    }
}

TEST_F(Corpus, OnTheConsoleLightTakesAQuarterOfItsBytes) {
    uint64_t raw = 0;
    uint64_t coded = 0;
    for (const char* map : {"wizardwars/maps/ww_keep.bsp", "hhdeath/maps/hd_house.bsp",
                            "vampireslayer/maps/vs_castle.bsp"}) {
        const dreamcast::CookedLight light =
            dreamcast::cook_light(Level::in(cook(scene_on_disk(corpus / map))), {});
        EXPECT_LE(light.tally.worst_error, 8);
        raw += light.tally.raw_bytes;
        coded += light.light.size();
    }
    EXPECT_LE(4 * coded, raw);
}

}  // namespace
}  // namespace leafcast::test
