// Sega's file for one Dreamcast texture.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"
#include "leafcast/level/dreamcast/chip_texels.h"

namespace leafcast {

/// Its largest mip. `file` may run on past it.
Result<Image> read_pvr(Bytes file);

/// `texels` are as they would lie in video memory.
Buffer write_pvr(ChipLayout layout, Bytes texels);

/// In plain rows, which need not make a square. Its sides are ones that the chip takes.
Buffer write_pvr(const Image& image, ChipPixel pixel);

}  // namespace leafcast
