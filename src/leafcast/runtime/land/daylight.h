// The sun, the moon and the sky through a day. Colours are display values, from 0 to 1.
#pragma once

#include "leafcast/level/land.h"

namespace leafcast {

/// The light at one hour, interpolated between two of the day's kDayKeys key times.
struct Daylight {
    float hour;
    /// The hour is `part` 256ths of the way from the key time `key` to the next.
    uint32_t key, part;
    vec3 to_sun;    ///< the sun rises along +X at 6, and stands toward -Y at noon
    vec3 to_light;  ///< toward the sun, or by night the moon opposite it
    vec3 direct;    ///< the light on a face that is turned toward `to_light`
    vec3 ambient;   ///< the light on a face that sees the whole sky
    vec3 zenith, horizon;

    /// The daylight at an hour, which is taken modulo 24.
    static Daylight at(float hour);
    static Daylight at_key(uint32_t key);

    [[nodiscard]] uint32_t next_key() const { return (key + 1) % kDayKeys; }
};

/// Packs an opaque colour, with each channel clamped between 0 and 1.
inline Argb argb_of(vec3 color) {
    const glm::uvec3 bytes = glm::ivec3(clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
    return 0xff000000U | bytes.r << 16 | bytes.g << 8 | bytes.b;
}

}  // namespace leafcast
