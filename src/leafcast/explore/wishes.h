// What keys, a mouse, pads and fingers mean: the same in a window and in a page.
#pragma once

#include "leafcast/runtime/physics/player.h"

namespace leafcast {

/// What the user did during one frame.
struct Gestures {
    vec2 move{0};    ///< forward and left; a held key counts as 1
    vec2 turn{0};    ///< down and to the left; a held key counts as 1
    vec2 mouse{0};   ///< right and down in pixels, while the pointer is taken
    vec2 drag{0};    ///< the same with a button held, or with a finger
    float zoom = 0;  ///< notches of the wheel
    bool jump = false, crouch = false, use = false, changes_pace = false;

    /// Adds a pad's two sticks, each pushed forward and left by up to 1.
    void add_sticks(vec2 left, vec2 right);
};

/// What the user's gestures ask of the player and the view.
struct Wishes {
    Controls controls;
    vec2 turn{0};    ///< in degrees: down, and to the left
    float zoom = 0;  ///< notches of the wheel
};

Wishes wishes_of(const Gestures& gestures, float seconds, bool flying);

/// Rescales a stick's tilt, so that it runs from 0 at the edge of the dead zone to 1.
vec2 past_dead_zone(vec2 tilt);

}  // namespace leafcast
