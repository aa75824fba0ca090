#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast::dreamcast {

struct IsoFile {
    std::string_view name;  ///< in capitals, of up to eight letters and three
    Bytes bytes;
};

/// An ISO 9660 volume with a few files in its root, which are in the order of their names. Its
/// addresses count from the start of the disc, on which it begins at `first_sector`. `system_area`
/// is its first 16 sectors. It has no dates, so that one input gives one image.
Buffer write_iso9660(std::string_view label, Bytes system_area, std::span<const IsoFile> files,
                     uint32_t first_sector);

}  // namespace leafcast::dreamcast
