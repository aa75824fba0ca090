#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/core/color.h"

namespace leafcast::compiler {

struct PalettedImage {
    Buffer indices;
    std::vector<Rgba> palette;
};

/// By halving the widest box of colours, to at most `most` colours. Alpha is not looked at.
PalettedImage paletted(std::span<const Rgba> pixels, size_t most);

}  // namespace leafcast::compiler
