#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"

namespace leafcast {

/// The settings of encode_png().
struct PngOptions {
    bool alpha = false;  ///< whether the file has an alpha channel
    /// Takes several times as long to make a smaller file, as is right for a texture that is kept.
    bool small = false;
    /// Stores a picture of up to 256 colours with a palette, which is both quicker and smaller.
    bool may_be_indexed = false;
};

/// Returns the bytes of a PNG file, with 8 bits a channel.
Result<Buffer> encode_png(const Image& image, PngOptions options = {});

}  // namespace leafcast
