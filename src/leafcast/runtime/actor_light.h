// The one sample of light that a model gets.
#pragma once

#include "leafcast/geometry/actor.h"
#include "leafcast/runtime/frame.h"

namespace leafcast {

/// Where an actor's light comes from. Finding it takes rays, so it is kept until the actor moves;
/// styles and dynamic lights are applied afresh in each frame.
struct LightSource {
    /// A luxel of a floor.
    struct Spot {
        uint32_t surface, luxel;
    };

    bool known;
    bool sunlit;
    vec3 origin;
    std::array<Spot, 5> spots;  ///< under the origin, then under four corners round it
};

struct ActorLight {
    vec3 tint{1};       ///< its brightest channel is 1
    float ambient = 0;  ///< on the scale of luxels
    float direct = 0;
    vec3 direction{0, 0, -1};  ///< in which it travels
};

/// Brings `source` up to date for an actor at `origin`, and works out its light.
ActorLight light_at(const Frame& frame, vec3 origin, LightSource& source);

/// What multiplies the tint at a point with this unit normal. With no normal, it is that of a flat
/// skin. It may pass 1 in Quake.
float shade_of(const Frame& frame, const ActorLight& light, const vec3* normal);

/// For the sprites that take light: that of the floor alone, from 0 to 1.
vec3 floor_light_at(const Frame& frame, vec3 origin, LightSource& source);

}  // namespace leafcast
