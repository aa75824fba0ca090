#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"

namespace leafcast {

struct PngOptions {
    bool alpha = false;  ///< otherwise it is left out
    bool small = false;  ///< worth ten times the time, as for a texture that will be kept
};

Result<Buffer> encode_png(const Image& image, PngOptions options = {});

}  // namespace leafcast
