#pragma once

#include <filesystem>

#include "leafcast/base/bytes.h"

namespace leafcast {

/// The file appears whole or not at all: until then, an earlier one of that name stays as it is.
/// Missing folders are made.
Result<void> write_file(const std::filesystem::path& path, Bytes bytes);

}  // namespace leafcast
