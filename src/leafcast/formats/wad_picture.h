// What a WAD holds besides textures: menus' pictures, and fonts.
#pragma once

#include "leafcast/formats/archive.h"
#include "leafcast/formats/model_file.h"

namespace leafcast {

/// Whether read_wad_picture() is the reader for an entry.
bool is_wad_picture(const ArchiveEntry& entry);

Result<ModelImage> read_wad_picture(Bytes lump, const ArchiveEntry& entry, ArchiveFormat format);

}  // namespace leafcast
