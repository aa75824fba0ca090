// Sega's file for one Dreamcast texture.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"
#include "leafcast/level/dreamcast/chip_texels.h"

namespace leafcast {

/// Reads a PVR's largest mip level. `file` may run on past the texture's end.
Result<Image> read_pvr(Bytes file);

/// `texels` are as they would lie in video memory.
Buffer write_pvr(ChipLayout layout, Bytes texels);

/// Writes plain rows, which need not make a square. The image's sides must be ones that the chip
/// takes.
Buffer write_pvr(const Image& image, ChipPixel pixel);

}  // namespace leafcast
