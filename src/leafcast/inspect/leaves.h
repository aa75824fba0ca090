// Lists of the world's leaves, for programs that do their own culling.
#pragma once

#include <vector>

#include "leafcast/level/level.h"

namespace leafcast {

/// The open ones that a box reaches into, in order.
std::vector<int32_t> leaves_in(const Level& level, const Box& box);

/// For each leaf, whether it may be seen from one. From outside the map, all may be.
std::vector<bool> seen_from(const Level& level, int64_t leaf);

}  // namespace leafcast
