#pragma once

#include "support/game.h"

namespace leafcast::test {

/// Seeds for a fuzz target, made of the real files under a folder. They are spread evenly over the
/// sizes that can be run quickly. A target whose files only leafcast writes may have none.
std::vector<Buffer> real_seeds(std::string_view target, const Path& folder);

}  // namespace leafcast::test
