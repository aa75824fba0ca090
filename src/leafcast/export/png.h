#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"

namespace leafcast {

/// An RGB file: the image's alpha is left out.
Result<Buffer> encode_png(const Image& image);

}  // namespace leafcast
