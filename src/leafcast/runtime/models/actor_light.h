// The one sample of light that a model gets.
#pragma once

#include "leafcast/level/actor.h"
#include "leafcast/runtime/frame.h"

namespace leafcast {

/// Where an actor's light comes from. Finding it takes rays, so it is cached until the actor moves;
/// styles and dynamic lights are applied afresh in each frame.
struct LightSource {
    /// A luxel of a floor.
    struct Spot {
        uint32_t surface;
        std::array<Rgba, kStylesPerFace> stored;  ///< for each of its styles
    };

    bool known;
    bool sunlit;
    vec3 origin;
    std::array<Spot, 5> spots;  ///< under the origin, then under four corners round it
};

/// The ambient and directional light on one actor.
struct ActorLight {
    vec3 tint{1};       ///< its brightest channel is 1
    float ambient = 0;  ///< on the scale of luxels
    float direct = 0;
    vec3 direction{0, 0, -1};  ///< the direction in which the light travels
};

/// Brings `source` up to date for an actor at `origin`, and works out its light.
ActorLight light_at(const Frame& frame, vec3 origin, LightSource& source);

/// Computes an actor's shade, the factor on its tint. The shade may exceed 1 in Quake.
class Shader {
public:
    Shader(const Frame& frame, const ActorLight& light)
        : look_(*frame.look),
          is_quake_(frame.level->settings->game == Game::Quake),
          ambient_(light.ambient),
          direct_(light.direct),
          slope_(4 * direct_ / (1 + kWrap)),
          side_on_(4 * ambient_ + slope_) {}

    /// `facing` is the cosine of the angle between a normal and the way to the light.
    [[nodiscard]] float at(float facing) const {
        return is_quake_ ? in_quake(facing) : in_half_life(facing);
    }

    [[nodiscard]] bool is_quake() const { return is_quake_; }

    [[nodiscard]] float in_quake(float facing) const {
        const float shade = (1 + facing * (facing < 0 ? 13.0F / 44 : 1)) * direct_ * (255.0F / 200);
        return std::min(look_.shade(shade) * look_.gain, 2.0F);
    }

    /// The ambient and direct light are never over 255 together, so this stays within the table.
    [[nodiscard]] float in_half_life(float facing) const {
        const float index = multiply_add(facing < kWrap ? facing : kWrap, slope_, side_on_);
        return look_.shades[static_cast<size_t>(index > 0 ? static_cast<int>(index) : 0)];
    }

    /// The shade of a flat-shaded skin.
    [[nodiscard]] float even() const {
        return is_quake_ ? at(0) : look_.shade(ambient_ + direct_ * 0.8F);
    }

private:
    /// Half-Life's light wraps round to about 120 degrees from its source.
    static constexpr float kWrap = 0.4953F;

    const LookTables& look_;
    bool is_quake_;
    float ambient_, direct_;
    float slope_, side_on_;  ///< the slope and offset of the index in LookTables::shades
};

/// The shade at a point with this unit normal. With null, it is that of a flat-shaded skin.
inline float shade_of(const Frame& frame, const ActorLight& light, const vec3* normal) {
    const Shader shader(frame, light);
    return normal ? shader.at(-dot(*normal, light.direction)) : shader.even();
}

/// The light of the floor alone, from 0 to 1, for the sprites that are lit.
vec3 floor_light_at(const Frame& frame, vec3 origin, LightSource& source);

}  // namespace leafcast
