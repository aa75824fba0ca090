#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"

namespace leafcast {

/// The settings of encode_png().
struct PngOptions {
    bool alpha = false;  ///< whether the alpha channel is written
    /// Spends about ten times as long to make a smaller file, as suits a texture that will be kept.
    bool small = false;
};

/// Returns the bytes of a PNG file, with 8 bits a channel.
Result<Buffer> encode_png(const Image& image, PngOptions options = {});

}  // namespace leafcast
