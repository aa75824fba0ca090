// Coloured light for Quake maps, whose own light is grey.
#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast {

/// The RGB samples of a .lit file. `grey_samples` is the size of the map's own light, if any.
Result<Buffer> read_lit(Bytes file, size_t grey_samples);

/// RGB bytes from samples with a shared exponent (E5BGR9).
Buffer rgb_from_e5bgr9(Bytes samples);

Buffer write_lit(Bytes rgb);

}  // namespace leafcast
