#pragma once

#include "leafcast/runtime/draw/frame_pools.h"
#include "leafcast/runtime/state.h"

namespace leafcast {

/// Adds the particles of the bursts that last, and burning pieces' trails. Each burst is sorted as
/// one thing.
void add_particles(const Frame& frame, const Visibility& visibility,
                   const StateTables<MutableSpan>& state, FramePools& pools);

}  // namespace leafcast
