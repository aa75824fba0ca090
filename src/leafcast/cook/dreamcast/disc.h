// A program and its levels, as a disc.
#pragma once

#include "leafcast/base/bytes.h"

namespace leafcast::dreamcast {

enum class DiscKind : uint8_t { Cdi, Gdi, Iso };

struct Disc {
    std::string title;  ///< also the stem of its files' names
    Bytes program;      ///< from link_program()
    Bytes pack;         ///< from pack_levels()
    /// A whole IP.BIN. With none, the disc gets one that has no licence screen, which a console's
    /// own BIOS refuses.
    Bytes ip_bin{};
    Bytes music{};  ///< from pack_music(), or none
};

struct DiscFile {
    std::string extension;
    Buffer bytes;
};

Result<void> check_ip_bin(Bytes file);

/// Returns the disc's files. The first is the image, and any others are the tracks that it names.
Result<std::vector<DiscFile>> write_disc(const Disc& disc, DiscKind kind);

/// Shuffles a program as the BIOS wants it on a CD-R. The BIOS undoes this as it loads.
Buffer scrambled(Bytes program);

}  // namespace leafcast::dreamcast
