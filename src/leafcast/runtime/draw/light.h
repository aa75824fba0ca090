// Lighting: gamma tables, light styles, dynamic lights, and the samples of lightmaps.
#pragma once

#include <array>
#include <string_view>

#include "leafcast/level/dreamcast/light_codec.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// The gamma and brightness tables for one Look.
struct LookTables {
    LookTables(const Look& look, const Rules& rules);

    /// Passes a luxel's value, on a scale of 0 to 255, through the light table. White is 1.
    [[nodiscard]] float shade(float luxel) const {
        const float within = luxel > 0 ? std::min(luxel, 255.0F) : 0;
        return shades[static_cast<size_t>(static_cast<int>(4 * within))] +
               std::max(luxel - 255, 0.0F) / 255;
    }

    Look made_for;
    std::array<uint8_t, 256> texture{};  ///< gamma for each channel of a texture that takes it
    std::array<uint8_t, 1024> light{};
    std::array<float, 1024> shades{};  ///< `light`, scaled so that white is 1
    uint32_t light_scale;              ///< multiplies the styles' sum before the table; 256 is 1
    float gain;                        ///< a pixel is texel * luxel / 255 * gain
};

/// How bright each style is now; 256 is 1. A face may name any of 255, though only 64 can be set.
using StyleValues = std::array<uint16_t, 256>;

inline constexpr float kStyleLettersASecond = 10;

/// A light style's brightness at a time; 256 is 1. A pattern shows its letters in turn, from `a`
/// (dark) through `m` (normal) to `z`.
uint16_t style_value(std::string_view pattern, float time);

/// A dynamic light. On the scale of luxels, it adds `color` times (radius - distance).
struct PointLight {
    vec3 origin;
    float radius;
    vec3 color;  ///< from 0 to 1
};

inline constexpr uint32_t kPointLights = 32;

// These functions are only for lit surfaces. Luxels are numbered row by row.

inline glm::uvec2 size_of_light(const Surface& surface) {
    return {uint32_t{surface.light_width}, uint32_t{surface.light_height}};
}

inline std::span<const uint8_t> styles_of(const Level& level, const Surface& surface) {
    return level.light.subspan(surface.light_offset + 1, level.light[surface.light_offset]);
}

/// One luxel of a surface's lightmap. `style` is an index in styles_of(). On a console's level,
/// whose light is compressed, this decodes a whole row.
glm::uvec3 stored_luxel(const Level& level, const Surface& surface, size_t style, uint32_t luxel);

/// The same, only for a level whose light is not compressed.
inline glm::uvec3 raw_luxel(const Level& level, const Surface& surface, size_t style,
                            uint32_t luxel) {
    const std::span<const uint8_t> styles = styles_of(level, surface);
    const uint8_t* rgb = styles.data() + styles.size() +
                         3 * (style * surface.light_width * surface.light_height + luxel);
    return {rgb[0], rgb[1], rgb[2]};
}

/// The number of the luxel that is nearest to a point in the model's space.
uint32_t nearest_luxel(const Level& level, const Surface& surface, vec3 point);

}  // namespace leafcast
