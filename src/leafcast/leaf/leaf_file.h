// A level's block as a `.leaf` file.
#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast {

/// Returns the bytes of a `.leaf` file: a LeafHeader, and then the block.
Buffer write_leaf(std::span<const std::byte> block);

/// Returns a file's block, for Level::in(), once its checksum and all its records have been
/// checked.
Result<std::vector<std::byte>> read_leaf(Bytes file);

}  // namespace leafcast
