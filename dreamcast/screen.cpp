#include "screen.h"

#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_easy_font.h>

#include <utility>

#include "hardware/video.h"

namespace leafcast::dreamcast {
namespace {

constexpr uint16_t kInk = 0xffff;
constexpr int kLetterScale = 2;

}  // namespace

Screen::Screen(uint16_t background) : pixels_(Video::take_over_screen()) {
    fill({0, 0}, {pvr::kWidth, pvr::kHeight}, background);
}

void Screen::write(std::string_view line) {
    for (const char letter : line) {
        std::array<char, 2> text{static_cast<char>(' ' + Font::glyph_of(letter)), 0};
        if (pen_.x > pvr::kWidth - kMargin) end_line();
        draw(text.data());
        pen_.x += kLetterScale * stb_easy_font_width(text.data());
    }
    end_line();
}

void Screen::show_progress(float part) {
    constexpr int kThickness = 8;
    const int end = kMargin + static_cast<int>(part * (pvr::kWidth - 2 * kMargin));
    fill({std::exchange(bar_end_, end), pen_.y + kThickness}, {end, pen_.y + 2 * kThickness}, kInk);
}

void Screen::end_line() {
    pen_ = {kMargin, pen_.y + kLetterScale * int{Font::kLineHeight}};
}

void Screen::draw(char* letter) const {
    // stb gives each stroke as a rectangle of four vertices, each of four words.
    std::array<std::array<vec4, 4>, 32> strokes{};
    const int count = stb_easy_font_print(0, 0, letter, nullptr, strokes.data(), sizeof(strokes));
    for (const auto& stroke : std::span(strokes).first(static_cast<size_t>(count)))
        fill(pen_ + kLetterScale * glm::ivec2(stroke[0]),
             pen_ + kLetterScale * glm::ivec2(stroke[2]), kInk);
}

void Screen::fill(glm::ivec2 first, glm::ivec2 end, uint16_t color) const {
    for (int y = first.y; y < std::min(end.y, pvr::kHeight); ++y) {
        for (int x = first.x; x < std::min(end.x, pvr::kWidth); ++x)
            pixels_[y * pvr::kWidth + x] = color;
    }
}

}  // namespace leafcast::dreamcast
