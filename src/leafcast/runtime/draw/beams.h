#pragma once

#include "leafcast/runtime/draw/frame_pools.h"
#include "leafcast/runtime/state_tables.h"

namespace leafcast {

inline constexpr uint32_t kMostBeamPoints = 64;

inline uint32_t most_triangles_of(const Beam& beam) {
    return beam.noise == 0 ? 2 : 2 * (kMostBeamPoints - 1);
}

/// As strips that face the eye, over all the translucent polygons so far. `states` are beside the
/// level's beams.
void add_beams(const Frame& frame, const Visibility& visibility, std::span<const BeamState> states,
               FramePools& pools);

}  // namespace leafcast
