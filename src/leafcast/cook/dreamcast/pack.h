#pragma once

#include "leafcast/cook/dreamcast/program.h"
#include "leafcast/level/dreamcast/level_pack.h"

namespace leafcast::dreamcast {

/// Makes the pack that level_pack.h lays out. The levels must have been cooked for the console. A
/// texture or a sound that several have is stored once.
Result<Buffer> pack_levels(std::span<const NamedLevel> levels, uint32_t game_bytes = 0);

}  // namespace leafcast::dreamcast
