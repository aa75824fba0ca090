#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"

namespace leafcast {

/// Encodes a BMP with a palette of 256 colours, as GoldSrc reads them. The last colour is `key`,
/// which only pixels of that very colour get.
Buffer encode_paletted_bmp(const Image& image, Rgba key);

}  // namespace leafcast
