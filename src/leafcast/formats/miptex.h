// The texture record of maps and WADs.
#pragma once

#include <optional>
#include <string>

#include "leafcast/base/bytes.h"

namespace leafcast {

/// The size of a whole palette: 256 colours of RGB.
inline constexpr size_t kPaletteBytes = size_t{256} * 3;

/// A paletted texture, which points into the bytes that it was read from. It has only the largest
/// mip level: the games' GL renderers make their own smaller ones.
struct Miptex {
    std::string name;
    uint32_t width = 0;
    uint32_t height = 0;
    Bytes indices;  ///< a palette index for each texel; empty if the map leaves them to a WAD
    Bytes palette;  ///< up to 256 RGB entries; empty for Quake's palette
};

/// Whether the name starts with "sky", in any letter case. The compiler and the games must agree on
/// which faces are sky.
bool is_sky_texture(std::string_view name);

/// Reads only the name and size, which are all that a map needs of a texture with damaged pixels.
Result<Miptex> read_miptex_header(Bytes bytes);

/// `bytes` starts at the record and may run on past it. Half-Life's records carry a palette.
Result<Miptex> read_miptex(Bytes bytes, bool has_palette);

/// Writes a map's record of a texture, with the four mip levels of a WAD's `record` and any palette
/// that `texture` has. With an empty `record` it writes only the name and size, and the game looks
/// for the pixels in its WADs.
Result<Buffer> write_miptex(const Miptex& texture, Bytes record);

/// For each record of a map's texture lump, returns the bytes from its start to the lump's end; or
/// nothing, where the compiler found no texture. It refuse()s a damaged directory.
std::vector<std::optional<Bytes>> miptex_records(Bytes lump);

/// Reads the `.tex` file of Half-Life's Dreamcast port: a texture lump with only names and sizes.
Result<std::vector<Miptex>> read_texture_table(Bytes file);

}  // namespace leafcast
