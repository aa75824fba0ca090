// A level's textures, and the font that is drawn from one of them.
#pragma once

#include <array>
#include <cstdint>

#include "leafcast/level/dreamcast/chip_texels.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

struct Texture {
    uint32_t width, height;  ///< as its file had it
    /// Where it starts in Level::texels. A texel is a one-byte index if it has a palette, and RGBA
    /// if not. On the Dreamcast, `chip` gives the format.
    uint32_t first_texel;
    uint32_t first_color;  ///< the first of its 256 colours in Level::palettes, or kNone
    Range name;            ///< in Level::names
    TextureTraits traits;
    ChipLayout chip{};
    uint8_t chip_palette = 0;  ///< which of the kChipPalettes it uses, if `chip` is paletted
    Padding<2> padding{};

    /// On the Dreamcast, a texture with fullbright texels is followed by a second picture, which
    /// has only those and is clear elsewhere. This is that picture's layout.
    [[nodiscard]] ChipLayout glow_chip() const {
        return {ChipPixel::Argb1555, chip.side_bits, chip.quantised, chip.mipped};
    }
    [[nodiscard]] uint32_t first_glow_texel() const { return first_texel + chip.bytes(); }
    [[nodiscard]] uint32_t chip_bytes() const { return chip.bytes() * (traits.fullbright ? 2 : 1); }
};

/// A font of printable ASCII, in rows of cells on one texture. Sizes are in its texels.
struct Font {
    static constexpr uint32_t kGlyphs = 95;
    static constexpr uint32_t kSide = 128;
    static constexpr uint32_t kCellWidth = 10;
    static constexpr uint32_t kCellHeight = 14;
    static constexpr uint32_t kColumns = kSide / kCellWidth;
    static constexpr uint32_t kLineHeight = 12;

    static uint32_t glyph_of(char letter) {
        return static_cast<uint32_t>((letter >= ' ' && letter <= '~' ? letter : '?') - ' ');
    }

    uint32_t texture;
    std::array<uint8_t, kGlyphs> advances;
    Padding<1> padding{};
};

}  // namespace leafcast
