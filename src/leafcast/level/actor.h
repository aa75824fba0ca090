#pragma once

#include "leafcast/level/model.h"

namespace leafcast {

/// Where a model is in its animation.
struct Playback {
    uint32_t sequence = 0;  ///< one that the model lacks gives the first
    float start_frame = 0;  ///< at time 0
    /// Times the sequence's own speed; for a sprite, frames a second.
    float rate = 1;
    bool once = false;  ///< a sprite then vanishes, and a model holds its last frame
    /// A model jumps from pose to pose. A sprite changes at whole tenths of a second, and
    /// loops short of its last frame, as Half-Life's entities play one.
    bool stepped = false;
    bool cross_fades = false;  ///< a stepped, translucent sprite, between its frames
    Padding<1> padding{};
    std::array<float, 2> blend{};                        ///< 0 to 1
    std::array<float, kControllerInputs> controllers{};  ///< in units or degrees
};

/// A model in its place.
struct Actor {
    uint32_t model = 0;
    uint32_t entity = 0;  ///< its number in the map, which sets the phase of its effect
    vec3 origin{0};
    vec3 angles{0};  ///< as in Transform::from: positive pitch is down, whatever the map says
    float scale = 1;
    uint32_t body = 0;
    uint32_t skin = 0;
    Playback playback;
    Appearance appearance;
    bool visible = true;
    Padding<2> padding{};
};

/// The light that falls from the sky on models.
struct Sun {
    bool present = false;
    Padding<3> padding{};
    vec3 direction{0, 0, -1};  ///< in which it travels
    vec3 color{0};             ///< on models, on the scale of luxels
    vec3 grid_color{0};        ///< in the light grid, likewise
};

}  // namespace leafcast
