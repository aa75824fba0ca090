#pragma once

#include <filesystem>

#include "leafcast/base/bytes.h"

namespace leafcast {

/// The file appears whole or not at all: until then, an earlier one of that name stays as it is.
/// Missing folders are made.
Result<void> write_file(const std::filesystem::path& path, Bytes bytes);

/// The same for a name that the user did not type: a link or pipe of that name is replaced, so
/// that it cannot lead the bytes elsewhere.
Result<void> replace_file(const std::filesystem::path& path, Bytes bytes);

}  // namespace leafcast
