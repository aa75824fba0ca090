// What depends on the clock alone. Times are in seconds, from 0 to kLatestTime.
#pragma once

#include "leafcast/core/random.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// Past this a float no longer tells tenths of a second apart.
inline constexpr float kLatestTime = 1e6F;

/// The current one of `count` steps that are taken in turn, `rate` a second.
inline uint32_t step_at(float time, float rate, uint32_t count) {
    return static_cast<uint32_t>(time * rate) % count;
}

/// Seeds what the games randomise in each frame, so that one time always gives one picture.
inline uint32_t frame_number(float time) {
    return step_at(time, 60, kNone);
}

/// The texture that a material shows.
uint32_t texture_at(const Level& level, const Material& material, bool toggled, float time);

/// How far a scrolling texture has moved along u, as a part of one repeat.
float scroll_at(const Material& material, float speed, float time);

/// The render amount of a distorted entity or a hologram, give or take 32.
inline constexpr uint32_t kHologramAmount = 180;

/// An entity's amount with its pulse, strobe or flicker. At 0 it is not drawn.
uint8_t amount_at(const Appearance& appearance, uint32_t edict, float time);

}  // namespace leafcast
