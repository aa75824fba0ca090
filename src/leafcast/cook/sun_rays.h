#pragma once

#include <array>

#include "leafcast/level/level.h"

namespace leafcast {

inline constexpr size_t kSunRays = 16;
using SunRays = std::array<bool, kSunRays>;

/// reaches_sky() for each `wanted` ray of a row that starts at `first + i * step`. Parallel rays
/// meet the tree's nodes in one order, so they go down it together.
SunRays rays_reach_sky(const Level& level, vec3 first, vec3 step, vec3 direction,
                       const SunRays& wanted);

}  // namespace leafcast
