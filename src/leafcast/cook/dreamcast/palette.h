// A few colours that stand for all of a texture's.
#pragma once

#include <array>
#include <span>

#include "leafcast/geometry/vector.h"
#include "leafcast/level/dreamcast/chip_texels.h"

namespace leafcast::dreamcast {

class ChipPalette {
public:
    /// Chooses the colours by k-means. There must be at least one texel. Alpha is ignored.
    explicit ChipPalette(std::span<const Rgba> texels);

    /// Each is one that RGB565 holds.
    [[nodiscard]] Rgba color(uint32_t index) const;
    [[nodiscard]] uint8_t nearest(Rgba color) const;

private:
    std::array<vec3, kChipPaletteColors> colors_{};
};

}  // namespace leafcast::dreamcast
