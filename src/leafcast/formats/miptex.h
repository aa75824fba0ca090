// The texture record of maps and WADs.
#pragma once

#include <optional>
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

/// In any letter case. The compiler and the games must agree on it.
bool is_sky_texture(std::string_view name);

/// The name and size alone: all that a map needs of a texture whose pixels are damaged.
Result<Miptex> read_miptex_header(Bytes bytes);

/// `bytes` starts at the record and may run on past it. Half-Life's records carry a palette.
Result<Miptex> read_miptex(Bytes bytes, bool has_palette);

/// A map's record of a texture, with the four mips of a WAD's `record` and any palette that
/// `texture` has. With no `record` it is a name and a size, and the game looks in its WADs.
Result<Buffer> write_miptex(const Miptex& texture, Bytes record);

/// From where each record of a map's texture lump starts; none where the compiler found no
/// texture. It refuse()s.
std::vector<std::optional<Bytes>> miptex_records(Bytes lump);

/// The `.tex` file of Half-Life's Dreamcast port: such a lump, with names and sizes alone.
Result<std::vector<Miptex>> read_texture_table(Bytes file);

}  // namespace leafcast
