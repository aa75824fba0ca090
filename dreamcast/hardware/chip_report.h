#pragma once

#include <cstdint>

namespace leafcast::dreamcast {

/// What the graphics chip says of itself. No emulator gives true values.
struct ChipReport {
    /// All since the start. From bit 0: the renderer out of memory, or halted; the vertex buffer
    /// full; the tile lists full; a bad record; records sent too fast.
    uint32_t errors = 0;
    uint32_t time_outs = 0;     ///< after each, it was reset
    uint32_t vertex_bytes = 0;  ///< that the last frame filled
    uint32_t cycles = 0;        ///< of the CPU, that it took to draw the last frame that was timed
};

}  // namespace leafcast::dreamcast
