#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/core/color.h"

namespace leafcast::compiler {

struct PalettedImage {
    Buffer indices;
    std::vector<Rgba> palette;
};

/// Reduces pixels to at most `most` colours, by halving the widest box of colours again and again.
/// Alpha is ignored.
PalettedImage paletted(std::span<const Rgba> pixels, size_t most);

}  // namespace leafcast::compiler
