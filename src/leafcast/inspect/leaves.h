// Lists of the world's leaves, for programs that do their own culling.
#pragma once

#include <vector>

#include "leafcast/level/level.h"

namespace leafcast {

/// The open leaves that a box reaches into, in rising order.
std::vector<int32_t> leaves_in(const Level& level, const Box& box);

/// For each leaf, whether it is in the PVS of `leaf`. From outside the map, all are.
std::vector<bool> seen_from(const Level& level, int64_t leaf);

}  // namespace leafcast
