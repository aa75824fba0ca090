#pragma once

#include <cstddef>
#include <vector>

#include "leafcast/base/color.h"

namespace leafcast {

/// Rows from the top, with no padding.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Rgba> pixels;

    Image() = default;
    Image(uint32_t columns, uint32_t rows, Rgba fill = kBlack)
        : width(columns), height(rows), pixels(size_t{columns} * rows, fill) {}

    Rgba& at(size_t x, size_t y) { return pixels[y * width + x]; }
    [[nodiscard]] Rgba at(size_t x, size_t y) const { return pixels[y * width + x]; }
};

}  // namespace leafcast
