#pragma once

#include "leafcast/base/image.h"

namespace leafcast {

/// The same picture at another size, each channel by itself. One that `repeats` is filtered round
/// its edges.
Image resampled(const Image& image, uint32_t width, uint32_t height, bool repeats);

}  // namespace leafcast
