// A level's block as a `.leaf` file.
#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast {

Buffer write_leaf(std::span<const std::byte> block);

/// The block, once its checksum and all that is in it have been checked.
Result<std::vector<std::byte>> read_leaf(Bytes file);

}  // namespace leafcast
