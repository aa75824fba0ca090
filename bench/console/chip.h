// What the graphics chip would have to do for a frame's records, and whether they are well formed.
#pragma once

#include "board.h"

namespace leafcast::bench {

struct ChipWork {
    uint64_t triangles = 0;
    uint64_t setups = 0;       ///< a triangle has one in each tile of its box
    uint64_t late_setups = 0;  ///< of those, in the lists that follow the opaque one
    uint64_t rows = 0;         ///< of a tile's width, that those cover
    uint64_t shaded_pixels = 0;

    /// At 100 MHz. At best, setting up, finding depths and shading all overlap; at worst they add
    /// up, and textures miss their cache.
    [[nodiscard]] double least_seconds() const;
    [[nodiscard]] double most_seconds() const;
};

/// Tells the board of faults. Counting shaded pixels is slow, so unless `fills`, each pixel of the
/// screen is taken to be shaded once.
ChipWork work_of(std::span<const pvr::Record> records, bool fills, Board& board);

}  // namespace leafcast::bench
