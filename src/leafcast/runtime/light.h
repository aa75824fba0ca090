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

    friend bool operator==(const Look&, const Look&) = default;
};

struct LookTables {
    LookTables(const Look& look, const Rules& rules);

    /// A luxel's value, through the table, as a part of white.
    [[nodiscard]] float shade(float luxel) const {
        const float within = glm::clamp(luxel, 0.0F, 255.0F);
        return (static_cast<float>(light[static_cast<size_t>(4 * within)]) +
                glm::max(luxel - 255, 0.0F)) /
               255;
    }

    Look made_for;
    std::array<uint8_t, 256> texture{};  ///< for each channel of a texture that takes gamma
    std::array<uint8_t, 1024> light{};
    uint32_t light_scale;  ///< on the sum of the styles before the table; 256 is 1
    float gain;            ///< a pixel is texel * luxel / 255 * gain
};

/// How bright each style is now; 256 is 1. A face may name any of 255, though only 64 can be set.
using StyleValues = std::array<uint16_t, 256>;

/// A pattern shows ten letters a second, from `a` (dark) through `m` (normal) to `z`.
uint16_t style_value(std::string_view pattern, float time);

/// A dynamic light. On the scale of luxels, it adds `color` times (radius - distance).
struct PointLight {
    vec3 origin;
    float radius;
    vec3 color;  ///< from 0 to 1
};

inline constexpr uint32_t kPointLights = 32;

// These are for lit surfaces. A luxel's number counts along its rows.

inline std::span<const uint8_t> styles_of(const Level& level, const Surface& surface) {
    return level.light.subspan(surface.light_offset + 1, level.light[surface.light_offset]);
}

/// `style` counts among the surface's own.
inline glm::uvec3 stored_luxel(const Level& level, const Surface& surface, size_t style,
                               uint32_t luxel) {
    const std::span<const uint8_t> styles = styles_of(level, surface);
    const uint8_t* rgb = styles.data() + styles.size() +
                         3 * (style * surface.light_width * surface.light_height + luxel);
    return {rgb[0], rgb[1], rgb[2]};
}

/// Over its styles as they now are, in 256ths.
inline glm::uvec3 styled_sum(const Level& level, const Surface& surface, uint32_t luxel,
                             const StyleValues& values) {
    const std::span<const uint8_t> styles = styles_of(level, surface);
    glm::uvec3 sum(0);
    for (size_t i = 0; i < styles.size(); ++i)
        sum += stored_luxel(level, surface, i, luxel) * uint32_t{values[styles[i]]};
    return sum;
}

/// To a point in the model's space.
uint32_t nearest_luxel(const Level& level, const Surface& surface, vec3 point);

}  // namespace leafcast
