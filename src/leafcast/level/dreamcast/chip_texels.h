// Textures as the Dreamcast's graphics chip reads them. Nothing here allocates.
#pragma once

#include <cstdint>

#include "leafcast/core/color.h"

namespace leafcast {

/// The pixel formats, with the numbers that the chip gives them.
enum class ChipPixel : uint8_t { Argb1555, Rgb565, Argb4444, Paletted = 5 };

/// A paletted texture starts with its colours, in RGB565, which the chip reads from its palette
/// memory. Then it has four bits for each texel, the low half of a byte first.
inline constexpr uint32_t kChipPaletteColors = 16;
inline constexpr uint32_t kChipPaletteBytes = kChipPaletteColors * 2;
/// How many palettes the palette memory holds.
inline constexpr uint32_t kChipPalettes = 64;

inline constexpr uint32_t kLeastChipSide = 8;
inline constexpr uint32_t kMostChipSide = 1024;

/// A vector-quantised (VQ) texture starts with a codebook of this many blocks of 2x2 texels, each
/// stored column by column. Then it has a one-byte index for each 2x2 block of the picture.
inline constexpr uint32_t kCodebookBlocks = 256;
inline constexpr uint32_t kCodebookBytes = kCodebookBlocks * 8;

/// Moves each of the low 16 bits to twice its position, with zeros between them.
constexpr uint32_t spread_bits(uint32_t value) {
    value = (value | value << 8) & 0x00ff00ffU;
    value = (value | value << 4) & 0x0f0f0f0fU;
    value = (value | value << 2) & 0x33333333U;
    return (value | value << 1) & 0x55555555U;
}

/// A texel's index in a square texture, in the chip's "twiddled" (Morton) order.
constexpr uint32_t twiddled(uint32_t x, uint32_t y) {
    return spread_bits(x) << 1 | spread_bits(y);
}

/// How a square, twiddled texture is stored.
struct ChipLayout {
    ChipPixel pixel = ChipPixel::Rgb565;
    uint8_t side_bits = 0;  ///< log2 of the side; 0 in a level that is not for the Dreamcast
    bool quantised = false;
    bool mipped = false;

    [[nodiscard]] constexpr uint32_t side() const { return 1U << side_bits; }

    [[nodiscard]] constexpr bool is_paletted() const { return pixel == ChipPixel::Paletted; }
    [[nodiscard]] constexpr uint32_t texel_bits() const {
        return quantised ? 2 : is_paletted() ? 4 : 16;
    }

    /// The byte offset of the mip level with that side. The smallest level comes first.
    [[nodiscard]] constexpr uint32_t offset_of(uint32_t mip_side) const {
        const uint32_t smaller = mipped ? (mip_side * mip_side - 1) / 3 : 0;
        if (quantised) return kCodebookBytes + (smaller + 3) / 4;
        return (is_paletted() ? kChipPaletteBytes : 0) +
               (mipped ? smaller + 3 : 0) * texel_bits() / 8;
    }

    /// The texture's size, padded so that the next one starts where the chip can address it.
    [[nodiscard]] constexpr uint32_t bytes() const {
        return (offset_of(side()) + side() * side() * texel_bits() / 8 + 31) / 32 * 32;
    }
};

constexpr uint16_t packed(Rgba color, ChipPixel pixel) {
    const auto cut = [](unsigned value, unsigned bits) {
        return (value * ((1U << bits) - 1) + 127) / 255;
    };
    const auto [r, g, b, a] = color;
    return static_cast<uint16_t>(
        pixel == ChipPixel::Rgb565 ? cut(r, 5) << 11 | cut(g, 6) << 5 | cut(b, 5)
        : pixel == ChipPixel::Argb1555
            ? cut(a, 1) << 15 | cut(r, 5) << 10 | cut(g, 5) << 5 | cut(b, 5)
            : cut(a, 4) << 12 | cut(r, 4) << 8 | cut(g, 4) << 4 | cut(b, 4));
}

constexpr Rgba unpacked(uint16_t word, ChipPixel pixel) {
    // The chip widens a field by repeating its top bits.
    const auto field = [word](unsigned shift, unsigned bits) {
        const unsigned value = unsigned{word} >> shift & ((1U << bits) - 1);
        return static_cast<uint8_t>(bits == 1 ? 255 * value
                                              : value << (8 - bits) | value >> (2 * bits - 8));
    };
    if (pixel == ChipPixel::Rgb565) return {field(11, 5), field(5, 6), field(0, 5), 255};
    if (pixel == ChipPixel::Argb1555) return {field(10, 5), field(5, 5), field(0, 5), field(15, 1)};
    return {field(8, 4), field(4, 4), field(0, 4), field(12, 4)};
}

constexpr Rgba unpacked(const uint8_t* bytes, ChipPixel pixel) {
    return unpacked(static_cast<uint16_t>(bytes[0] | bytes[1] << 8), pixel);
}

/// Decodes one texel of the mip level with that side, in a texture that starts at `bytes`.
constexpr Rgba chip_texel(const uint8_t* bytes, ChipLayout layout, uint32_t mip_side, uint32_t x,
                          uint32_t y) {
    const uint8_t* mip = bytes + layout.offset_of(mip_side);
    const uintptr_t place = twiddled(x, y);
    if (layout.is_paletted()) {
        // The mip of one texel is the second half of its byte.
        const uintptr_t shift = mip_side == 1 ? 4 : place % 2 * 4;
        return unpacked(bytes + 2 * (uintptr_t{mip[place / 2]} >> shift & 15), ChipPixel::Rgb565);
    }
    return unpacked(layout.quantised ? bytes + 2 * (uintptr_t{4} * mip[place / 4] + place % 4)
                                     : mip + 2 * place,
                    layout.pixel);
}

}  // namespace leafcast
