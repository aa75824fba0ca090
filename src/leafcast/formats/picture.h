#pragma once

#include <optional>

#include "leafcast/base/bytes.h"
#include "leafcast/base/image.h"
#include "leafcast/geometry/vector.h"

namespace leafcast {

/// Reads a TGA, BMP, PNG, JPEG or PVR file. One that is too large for a texture is halved to fit.
Result<Image> read_picture(Bytes file);
Result<Image> read_picture_within(Bytes file, uint32_t longest_side);

/// Reads the width and height from the header of a TGA, BMP, PNG or JPEG.
std::optional<glm::uvec2> picture_size(Bytes file);

/// The least power of two to divide a size by, for it to fit.
uint32_t shrinking_step(glm::uvec2 size, uint32_t longest_side);

}  // namespace leafcast
