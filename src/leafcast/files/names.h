// Files' names as maps and archives spell them.
#pragma once

#include "leafcast/files/file_source.h"

namespace leafcast {

/// The name with one `/` between its parts, and with `.` and `..` resolved. It keeps its letter
/// case. A `..` that would climb above the start stays, and no search ever matches it.
std::string with_plain_slashes(std::string_view name);

/// with_plain_slashes() in lower case: one spelling for all the ways to write a name.
std::string normal_name(std::string_view name);

/// Whether it is named as an archive of a game's files: a `.pak` or a `.pk3`.
bool is_pack(const Path& path);

/// The order in which the games mount packs, of which the last wins: PAKs and then PK3s, each by
/// name and then by number, so that pak10 overrides pak9.
bool is_mounted_before(const Path& a, const Path& b);

}  // namespace leafcast
