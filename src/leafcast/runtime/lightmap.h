// A lit surface's luxels in one frame: its styles as they now are, and the dynamic lights on it.
#pragma once

#include "leafcast/runtime/frame.h"

namespace leafcast {

/// Stays the same from frame to frame for as long as the luxels do, and is never kNeverLit. A
/// dynamic light changes it only for the surfaces that it touches.
uint64_t light_key(const Frame& frame, uint32_t surface, uint32_t brush);
inline constexpr uint64_t kNeverLit = UINT64_MAX;

/// Writes the light_width * light_height luxels, row by row.
void compose_light(const Frame& frame, uint32_t surface, uint32_t brush, std::span<Rgba> luxels);

}  // namespace leafcast
