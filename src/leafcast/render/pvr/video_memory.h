// How the console's 8 MB of video memory is shared out.
#pragma once

#include <cstdint>

namespace leafcast::pvr {

inline constexpr int kWidth = 640;
inline constexpr int kHeight = 480;
inline constexpr float kAspect = float{kWidth} / kHeight;

inline constexpr int kTileSide = 32;
inline constexpr uint32_t kTileColumns = kWidth / kTileSide;
inline constexpr uint32_t kTileRows = kHeight / kTileSide;
inline constexpr uint32_t kTiles = kTileColumns * kTileRows;

inline constexpr uint32_t kVideoBytes = 8U << 20;

// Two frames are in hand at once. Each has all of these buffers, in its own half of the memory.
inline constexpr uint32_t kVertexBufferBytes = 1024U << 10;
inline constexpr uint32_t kTileListBytes = 320U << 10;
inline constexpr uint32_t kTileTableBytes = 8U << 10;
inline constexpr uint32_t kPictureBytes = 2 * kWidth * kHeight;
inline constexpr uint32_t kFrameBytes =
    kVertexBufferBytes + kTileListBytes + kTileTableBytes + kPictureBytes;

/// The rest is for textures and lightmaps, less room for KallistiOS to lay the buffers out in its
/// own way.
inline constexpr uint32_t kTextureBytes = kVideoBytes - 2 * kFrameBytes - (64U << 10);

/// A tile has a chain of blocks of this many words for each of the three lists. A block's last word
/// links to the next.
inline constexpr uint32_t kTileBlockWords = 16;
inline constexpr uint32_t kFirstTileBlocks = 3 * kTiles;

/// The accelerator cuts strips into pieces of this many triangles.
inline constexpr uint32_t kTrianglesAPiece = 6;

/// How much of its buffers the tile accelerator will fill. It tells of an overflow only once the
/// frame is lost, so we count beforehand.
struct Cost {
    static constexpr uint32_t kPieceBytes = 12, kVertexBytes = 24;

    uint32_t bytes = 0;     ///< of the vertex buffer
    uint32_t pointers = 0;  ///< in the tile lists: one for each piece in each tile of its box

    /// The cost of one pass over a strip whose bounding box covers that many tiles.
    static Cost of_strip(uint32_t vertices, uint32_t tiles) {
        if (vertices <= kTrianglesAPiece + 2) [[likely]]
            return {kPieceBytes + kVertexBytes * vertices, tiles};
        const uint32_t pieces = (vertices + kTrianglesAPiece - 3) / kTrianglesAPiece;
        return {pieces * kPieceBytes + kVertexBytes * (vertices - 2 + 2 * pieces), pieces * tiles};
    }

    /// The cost of strips of one piece each, in which no triangle is as large as a tile. With one
    /// to six triangles, their boxes cover at most 4, 9, 9, 16, 16 or 25 tiles, which is within 4
    /// for the first triangle and 5 for each more.
    static Cost of_small_strips(uint32_t strips, uint32_t vertices) {
        return {strips * kPieceBytes + vertices * kVertexBytes,
                4 * strips + 5 * (vertices - 3 * strips)};
    }
    /// The most that one triangle of such strips adds.
    static Cost of_a_small_triangle() { return {kPieceBytes + 3 * kVertexBytes, 5}; }

    Cost operator+(Cost other) const { return {bytes + other.bytes, pointers + other.pointers}; }
    Cost operator-(Cost other) const { return {bytes - other.bytes, pointers - other.pointers}; }
    Cost operator*(uint32_t times) const { return {bytes * times, pointers * times}; }
    Cost operator/(uint32_t parts) const { return {bytes / parts, pointers / parts}; }
    [[nodiscard]] bool fits(Cost room) const {
        return bytes <= room.bytes && pointers <= room.pointers;
    }
};

/// The most that a frame may cost: the buffers' sizes, less a margin which also holds the
/// background. It allows for every tile's last block being all but empty.
inline constexpr Cost kFrameBudget{
    kVertexBufferBytes - 1024,
    (kTileListBytes / (4 * kTileBlockWords) - kFirstTileBlocks - 16) * (kTileBlockWords - 1)};

/// A part of the memory for textures, as the CPU and the chip each reach it. It takes no write
/// narrower than 16 bits.
struct TextureMemory {
    volatile uint16_t* words = nullptr;
    uint32_t address = 0;                   ///< a multiple of 32
    volatile uint32_t* palettes = nullptr;  ///< the chip's palette registers, a word to a colour

    /// The part that starts that many bytes further on.
    [[nodiscard]] TextureMemory after(uint32_t bytes) const {
        return {words + bytes / 2, address + bytes, palettes};
    }
};

}  // namespace leafcast::pvr
