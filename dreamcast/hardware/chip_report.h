#pragma once

#include <cstdint>

namespace leafcast::dreamcast {

/// What the graphics chip says of itself. No emulator gives true values.
struct ChipReport {
    /// Every error since the start, a bit each. From bit 0: the renderer out of memory, or halted;
    /// the vertex buffer full; the tile lists full; a bad record; records sent too fast.
    uint32_t errors = 0;
    uint32_t time_outs = 0;     ///< how often it did not answer, and was reset
    uint32_t vertex_bytes = 0;  ///< how much of the vertex buffer the last frame filled
    uint32_t cycles = 0;        ///< the CPU's cycles while it drew the last timed frame
};

}  // namespace leafcast::dreamcast
