// The texture record of maps and WADs.
#pragma once

#include <string>

#include "leafcast/base/bytes.h"

namespace leafcast {

inline constexpr size_t kPaletteBytes = size_t{256} * 3;

/// Points into the bytes it was read from. The three smaller mips are skipped: the games' GL
/// renderers make their own.
struct Miptex {
    std::string name;
    uint32_t width = 0;
    uint32_t height = 0;
    Bytes indices;  ///< empty when the pixels are in a WAD
    Bytes palette;  ///< up to 256 RGB entries; empty for Quake's palette
};

/// The name and size alone: all that a map needs of a texture whose pixels are damaged.
Result<Miptex> read_miptex_header(Bytes bytes);

/// `bytes` starts at the record and may run on past it. Half-Life's records carry a palette.
Result<Miptex> read_miptex(Bytes bytes, bool has_palette);

}  // namespace leafcast
