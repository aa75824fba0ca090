// The sun, the moon and the sky through a day. Colours are as they are shown, from 0 to 1.
#pragma once

#include "leafcast/level/land.h"

namespace leafcast {

struct Daylight {
    float hour;
    /// It lies this many 256ths of the way from one key to the next.
    uint32_t key, part;
    vec3 to_sun;    ///< it rises along +X at 6, and stands toward -Y at noon
    vec3 to_light;  ///< the sun, or the moon opposite it
    vec3 direct;    ///< on a face that is turned to that
    vec3 ambient;   ///< on a face that sees the whole sky
    vec3 zenith, horizon;

    /// Any number of hours, of which whole days are dropped.
    static Daylight at(float hour);
    static Daylight at_key(uint32_t key);

    [[nodiscard]] uint32_t next_key() const { return (key + 1) % kDayKeys; }
};

/// Opaque. It is held between 0 and 1.
inline Argb argb_of(vec3 color) {
    const glm::uvec3 bytes = glm::ivec3(clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
    return 0xff000000U | bytes.r << 16 | bytes.g << 8 | bytes.b;
}

}  // namespace leafcast
