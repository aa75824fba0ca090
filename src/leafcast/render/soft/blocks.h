// The picture is drawn in bands of rows, each on its own, in buffers that fit a core's cache.
// A band is stored as blocks of 4x4 pixels, column after column. A block is one AVX-512 vector;
// its pixels share a mip and a patch of light, and few lanes are wasted at a polygon's edges.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace leafcast::soft {

inline constexpr uint32_t kBlockSide = 4;
inline constexpr size_t kBlockPixels = size_t{kBlockSide} * kBlockSide;
inline constexpr uint32_t kBlocksAColumn = 8;
inline constexpr uint32_t kBandRows = kBlockSide * kBlocksAColumn;

/// Bit 4y + x for each pixel of a block.
using PixelMask = uint32_t;
inline constexpr PixelMask kWholeBlock = 0xffff;

/// Some pixels of one block: the block's index in the band in the high half, and their mask.
using Block = uint32_t;

constexpr Block make_block(uint32_t index, PixelMask mask) {
    return index << 16 | mask;
}
constexpr uint32_t index_of(Block block) {
    return block >> 16;
}
constexpr PixelMask mask_of(Block block) {
    return block & kWholeBlock;
}
constexpr uint32_t column_of(Block block) {
    return index_of(block) / kBlocksAColumn;
}
constexpr uint32_t row_of(Block block) {
    return index_of(block) % kBlocksAColumn;
}

/// Leaves a block those of its pixels that are set in `open`, and clears them there.
inline void take_what_is_open(Block& block, PixelMask* open) {
    PixelMask& own = open[index_of(block)];
    block &= own | ~kWholeBlock;
    own ^= mask_of(block);
}

/// A list that is longer than this many bands is settled before it grows further. That leaves half
/// as much at most, since a pixel then has one owner.
inline constexpr size_t kMostLayers = 2 * kBlockPixels;

/// Whether a polygon keeps the pixels that it wins from those that come after it.
enum class Claim { Take, Leave };

/// A run of columns of blocks. Both ends are even.
struct Columns {
    uint32_t first = UINT32_MAX, end = 0;

    static constexpr Columns of_pixels(uint32_t first, uint32_t end) {
        constexpr uint32_t kTwoColumns = 2 * kBlockSide;
        return {first / kTwoColumns * 2, (end + kTwoColumns - 1) / kTwoColumns * 2};
    }

    void add(Columns more) {
        first = std::min(first, more.first);
        end = std::max(end, more.end);
    }
};

/// Kernels read and write whole vectors: a list of blocks has this much room after its end.
inline constexpr size_t kListSlack = 16;

/// A value that is linear on the screen.
struct Gradient {
    float at;  ///< at the centre of the band's first pixel
    float dx, dy;

    [[nodiscard]] float at_corner_of(Block block) const {
        return at + dx * static_cast<float>(kBlockSide * column_of(block)) +
               dy * static_cast<float>(kBlockSide * row_of(block));
    }
};

}  // namespace leafcast::soft
