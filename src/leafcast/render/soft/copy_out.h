#pragma once

#include "leafcast/base/image.h"

namespace leafcast::soft {

/// Copies a band's blocks to `rows` rows of the picture, starting at row `top`.
void copy_out(const uint32_t* blocks, uint32_t top, uint32_t rows, Image& picture);

}  // namespace leafcast::soft
