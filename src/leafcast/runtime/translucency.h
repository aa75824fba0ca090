#pragma once

#include "leafcast/runtime/frame_pools.h"

namespace leafcast {

/// Puts `pools.unsorted` into `pools.sorted`, in true back-to-front order as seen from `source`.
///
/// One brush's polygons arrive in the order of its own tree, and keep it. Different brushes' are
/// pushed down the world's tree, split where they cross a plane, until a cell holds only one's;
/// any that still share a leaf are parted by their own planes.
void sort_translucent(const Level& level, vec4 source, FramePools& pools);

}  // namespace leafcast
