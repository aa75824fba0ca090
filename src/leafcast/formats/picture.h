#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"

namespace leafcast {

/// Reads a TGA, BMP, PNG, JPEG or PVR file.
Result<Image> read_picture(Bytes file);

}  // namespace leafcast
