#include "leafcast/runtime/draw/animation.h"

#include <cmath>

#include "support/game.h"

namespace leafcast::test {
namespace {

TEST(Styles, ShowTenLettersASecond) {
    EXPECT_EQ(style_value("amz", 0.09F), 0);
    EXPECT_EQ(style_value("amz", 0.11F), 264);
    EXPECT_EQ(style_value("amz", 0.55F), 550);
    EXPECT_EQ(style_value("", 3), 256);
}

TEST(LookTables, FollowTheGamesCurves) {
    const LookTables usual({}, {});
    EXPECT_EQ(usual.texture[64], 84);
    EXPECT_EQ(usual.texture[128], 146);
    EXPECT_EQ(usual.texture[255], 255);
    for (const Look look : {Look{}, Look{1.8F, 0.5F}, Look{3, 2}}) {
        const LookTables tables(look, {});
        const double brightness = look.brightness;
        const double knee = 0.125 - 0.075 * std::pow(std::min(brightness, 1.0), 2);
        for (size_t i = 0; i < 1024; ++i) {
            double f = std::pow(static_cast<double>(i) / 1023, 2.5) * std::max(brightness, 1.0);
            f = f <= knee ? 0.125 * f / knee : 0.125 + 0.875 * (f - knee) / (1 - knee);
            ASSERT_NEAR(tables.light[i],
                        std::min(1023, static_cast<int>(1023 * std::pow(f, 1.0 / look.gamma))) >> 2,
                        1);
        }
    }
}

TEST(Effects, PulseAndStrobeWithTheEntitysOwnPhase) {
    BrushEntity brush;
    brush.entity = 3;
    brush.appearance = {Blend::Alpha, false, 100};
    const auto amount = [&](uint8_t effect, float time) {
        brush.appearance.effect = effect;
        return amount_at(brush.appearance, brush.entity, time);
    };
    for (const float time : {0.0F, 0.3F, 1.7F, 2.55F}) {
        const auto wave = [&](double rate) { return std::sin(rate * time + 3 * 363); };
        EXPECT_NEAR(amount(1, time), 100 + 16 * wave(2), 1);
        EXPECT_NEAR(amount(2, time), 100 + 16 * wave(8), 1);
        EXPECT_NEAR(amount(3, time), 100 + 64 * wave(2), 1);
        EXPECT_NEAR(amount(4, time), 100 + 64 * wave(8), 1);
        EXPECT_EQ(amount(9, time), wave(4) < 0 ? 0 : 100);
        EXPECT_EQ(amount(10, time), wave(16) < 0 ? 0 : 100);
        EXPECT_EQ(amount(11, time), wave(36) < 0 ? 0 : 100);
    }
}

TEST(AnimatedTextures, ShowTheClocksFrameWhicheverTheFaceNames) {
    TestMap map{.textures = {{"+1fan"}, {"+0FAN"}, {"+afan"}, {"+2fan"}, {"+0alone"}}};
    for (const BspFormat format : {BspFormat::Bsp30, BspFormat::Bsp29}) {
        map.format = format;
        const RunningLevel running(scene_of(map));
        const auto shown = [&](uint32_t named, bool toggled, float frames) {
            const float time = frames / (format == BspFormat::Bsp30 ? 10.0F : 5.0F);
            return texture_at(running.level(), running.level().materials[named], toggled, time);
        };
        EXPECT_EQ(shown(0, false, 0.5F), 1U);
        EXPECT_EQ(shown(3, false, 1.5F), 0U);
        EXPECT_EQ(shown(0, false, 5.5F), 3U);
        EXPECT_EQ(shown(0, true, 1.5F), 2U);
        EXPECT_EQ(shown(2, true, 1.5F), 0U);
        EXPECT_EQ(shown(4, true, 1.5F), 4U);
    }
}

}  // namespace
}  // namespace leafcast::test
