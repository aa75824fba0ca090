#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast {

/// A sound file's first `frames`, or as many as it has, with its channels mixed into one.
Result<std::vector<int16_t>> decode_sound(Bytes file, uint32_t frames);

}  // namespace leafcast
