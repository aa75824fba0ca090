// Vector quantisation: a few blocks of texels stand for all of a texture's.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "leafcast/level/dreamcast/chip_texels.h"

namespace leafcast::dreamcast {

/// 2x2 texels, down the columns.
using TexelBlock = std::array<Rgba, 4>;

struct Quantised {
    /// At most kCodebookBlocks, in colours that the pixel can hold.
    std::vector<TexelBlock> codebook;
    std::vector<uint8_t> indices;
};

Quantised quantise(std::span<const TexelBlock> blocks, ChipPixel pixel);

}  // namespace leafcast::dreamcast
