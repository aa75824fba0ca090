#include "leafcast/export/png.h"

#include <gtest/gtest.h>

#include <random>

#include "leafcast/formats/picture.h"

namespace leafcast::test {
namespace {

// libspng writes them, and stb reads them.
TEST(Pngs, HaveAPaletteUpTo256ColoursAndLoseNothing) {
    constexpr size_t kColorTypeAt = 25;
    constexpr uint8_t kIndexed = 3;
    std::mt19937 random(3);
    for (const size_t count : {1U, 255U, 256U, 257U}) {
        Image image(37, 19);
        for (size_t i = 0; i < image.pixels.size(); ++i)
            image.pixels[i] =
                i < count ? rgba_of(static_cast<Argb>(random())) : image.pixels[random() % count];
        for (const bool alpha : {true, false}) {
            const Buffer png =
                encode_png(image, {.alpha = alpha, .small = true, .may_be_indexed = true}).value();
            EXPECT_EQ(png[kColorTypeAt] == kIndexed, count <= 256) << count;
            for (Rgba& pixel : image.pixels) pixel.a = alpha ? pixel.a : 255;
            EXPECT_TRUE(read_picture(png).value().pixels == image.pixels) << count;
        }
    }
}

}  // namespace
}  // namespace leafcast::test
