#include "leafcast/cook/font.h"

#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_easy_font.h>

namespace leafcast {

SceneTexture draw_font(Font& font) {
    enum Ink : uint8_t { kClear, kOutline, kLetter };
    constexpr size_t kSide = Font::kSide;
    SceneTexture sheet{"(font)",
                       kSide,
                       kSide,
                       std::vector(256, Rgba{0, 0, 0, 0}),
                       Buffer(kSide * kSide),
                       {.clamped = true, .flat = true}};
    sheet.palette[kOutline] = kBlack;
    sheet.palette[kLetter] = kWhite;

    // stb gives each stroke as a rectangle of four such vertices.
    struct Corner {
        float x, y, z;
        Rgba color;
    };
    std::array<std::array<Corner, 4>, 32> strokes{};
    for (uint32_t glyph = 0; glyph < Font::kGlyphs; ++glyph) {
        std::array<char, 2> text{static_cast<char>(' ' + glyph), 0};
        font.advances[glyph] = static_cast<uint8_t>(stb_easy_font_width(text.data()));
        const uint32_t left = glyph % Font::kColumns * Font::kCellWidth + 1;
        const uint32_t top = glyph / Font::kColumns * Font::kCellHeight + 1;
        const int count =
            stb_easy_font_print(static_cast<float>(left), static_cast<float>(top), text.data(),
                                nullptr, strokes.data(), sizeof(strokes));
        for (const auto& stroke : std::span(strokes).first(static_cast<size_t>(count))) {
            const auto fill = [&](int margin, uint8_t ink) {
                const glm::uvec2 first = glm::ivec2(stroke[0].x, stroke[0].y) - margin;
                const glm::uvec2 end = glm::ivec2(stroke[2].x, stroke[2].y) + margin;
                for (size_t y = first.y; y < end.y; ++y) {
                    for (size_t x = first.x; x < end.x; ++x)
                        sheet.texels[y * kSide + x] = std::max(sheet.texels[y * kSide + x], ink);
                }
            };
            fill(1, kOutline);
            fill(0, kLetter);
        }
    }
    return sheet;
}

}  // namespace leafcast
