#pragma once

#include <algorithm>

#include "leafcast/level/level.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// Enough for a frame that shows all of the world and every brush and actor at once.
Capacities capacities_for(const Scene& scene, uint32_t decal_pieces);

/// A model has bounds for each sequence, or once if it has none.
inline uint32_t bounds_slots(const SceneModel& model) {
    return std::max(size_of(model.tables.sequences), 1U);
}

/// Water is halved again and again, and each half waits while its own halves are cut. Running out
/// of these is what bounds that recursion.
constexpr uint32_t scratch_points_for(uint32_t corners) {
    constexpr uint32_t kHalvings = 32;
    return kHalvings * (corners + 8);
}

}  // namespace leafcast
