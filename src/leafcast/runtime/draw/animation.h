// What depends on the clock alone. Times are in seconds, from 0 to kLatestTime.
#pragma once

#include "leafcast/core/random.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// Past this a float no longer tells tenths of a second apart.
inline constexpr float kLatestTime = 1e6F;

/// Which of `count` steps, taken in turn at `rate` a second, it is.
inline uint32_t step_at(float time, float rate, uint32_t count) {
    return static_cast<uint32_t>(time * rate) % count;
}

/// For what the games draw anew at random in each frame, so that a time has one picture.
inline uint32_t frame_number(float time) {
    return step_at(time, 60, kNone);
}

/// The texture that a material shows.
uint32_t texture_at(const Level& level, const Material& material, bool toggled, float time);

/// How far a scrolling texture has moved along u, as a part of one repeat.
float scroll_at(const Material& material, float speed, float time);

/// Of a distorted entity or a hologram, give or take 32.
inline constexpr uint32_t kHologramAmount = 180;

/// An entity's amount with its pulse, strobe or flicker. At 0 it is not drawn.
uint8_t amount_at(const Appearance& appearance, uint32_t edict, float time);

}  // namespace leafcast
