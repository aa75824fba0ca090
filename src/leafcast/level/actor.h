#pragma once

#include "leafcast/level/model.h"

namespace leafcast {

/// How an actor's animation is played.
struct Playback {
    uint32_t sequence = 0;  ///< if the model lacks it, the first is played
    float start_frame = 0;  ///< the frame at time 0
    /// For a model, a multiplier of the sequence's own speed; for a sprite, frames a second.
    float rate = 1;
    bool once = false;  ///< at the end, a sprite vanishes and a model holds its last frame
    /// If set, a model jumps from pose to pose with no interpolation. A sprite changes at whole
    /// tenths of a second, and loops before its last frame, as Half-Life's entities play one.
    bool stepped = false;
    bool cross_fades = false;  ///< a stepped, translucent sprite fades between its frames
    Padding<1> padding{};
    std::array<float, 2> blend{};  ///< the sequence's two blend inputs, each from 0 to 1
    std::array<float, kControllerInputs> controllers{};  ///< bone controllers, in units or degrees
};

/// A model or a sprite that is placed in a level.
struct Actor {
    uint32_t model = 0;   ///< in Level::models
    uint32_t entity = 0;  ///< its number in the map, which sets the phase of its `renderfx`
    vec3 origin{0};
    vec3 angles{0};  ///< as in Transform::from: positive pitch is down, whatever the map says
    float scale = 1;
    uint32_t body = 0;  ///< picks a submodel of each BodyPart
    uint32_t skin = 0;  ///< the skin family
    Playback playback;
    Appearance appearance;
    bool visible = true;
    Padding<2> padding{};
};

/// The light that falls from the sky on models.
struct Sun {
    bool present = false;
    Padding<3> padding{};
    vec3 direction{0, 0, -1};  ///< in which the light travels
    vec3 color{0};             ///< for lighting models, on the same scale as lightmaps
    vec3 grid_color{0};        ///< for the light grid, on that scale too
};

}  // namespace leafcast
