// From a map's samples to the luxels that are drawn.
#pragma once

#include <array>
#include <string_view>

#include "leafcast/runtime/level.h"

namespace leafcast {

/// The player's picture settings, under the game's own names.
struct Look {
    static constexpr float kLeastGamma = 1.8F;
    static constexpr float kMostGamma = 3;
    static constexpr float kMostBrightness = 3;

    float gamma = 2.5F;
    float brightness = 0;
    bool overbright = true;
};

struct LookTables {
    LookTables(const Look& look, const Rules& rules);

    std::array<uint8_t, 256> texture{};  ///< for each channel of a texture that takes gamma
    std::array<uint8_t, 1024> light{};
    uint32_t light_scale;  ///< on the sum of the styles before the table; 256 is 1
    float gain;            ///< a pixel is texel * luxel / 255 * gain
};

/// How bright each style is now; 256 is 1. A face may name any of 255, though only 64 can be set.
using StyleValues = std::array<uint16_t, 256>;

/// A pattern shows ten letters a second, from `a` (dark) through `m` (normal) to `z`.
uint16_t style_value(std::string_view pattern, float time);

/// Equal for two moments exactly when a lit surface's luxels are; never kNeverLit.
uint64_t light_key(const Level& level, const Surface& surface, const StyleValues& styles);
inline constexpr uint64_t kNeverLit = UINT64_MAX;

/// Writes the light_width * light_height luxels of a lit surface, row by row.
void compose_light(const Level& level, const Surface& surface, const StyleValues& styles,
                   const LookTables& tables, std::span<Rgba> luxels);

}  // namespace leafcast
