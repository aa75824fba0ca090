#pragma once

#include "leafcast/runtime/state.h"

namespace leafcast {

/// Whether every index and number that the runtime relies on is in range. Each table must be empty
/// or of its full size.
bool is_sound_state(const Level& level, const StateTables<ConstSpan>& saved);

}  // namespace leafcast
