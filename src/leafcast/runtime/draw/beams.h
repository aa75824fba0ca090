#pragma once

#include "leafcast/runtime/draw/frame_pools.h"
#include "leafcast/runtime/state_tables.h"

namespace leafcast {

inline constexpr uint32_t kMostBeamPoints = 64;

inline uint32_t most_triangles_of(const Beam& beam) {
    return beam.noise == 0 && !beam.is_ring ? 2 : 2 * (kMostBeamPoints - 1);
}

/// The units of its length in which its sprite repeats.
inline constexpr float kBeamRepeat = 100;

DrawState beam_draw_state(const Frame& frame, const Beam& beam, const BeamState& state);

/// As strips that face the eye, over all the translucent polygons so far. `states` are beside the
/// level's beams.
void add_beams(const Frame& frame, const Visibility& visibility, std::span<const BeamState> states,
               FramePools& pools);

}  // namespace leafcast
