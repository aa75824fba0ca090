// A player who moves by Half-Life's numbers.
#pragma once

#include "leafcast/runtime/physics/slide.h"

namespace leafcast {

/// Everything moves in steps of this many seconds, so that it moves alike at any frame rate.
inline constexpr float kStep = 1.0F / 60;

struct Controls {
    /// Forward, left and up, from -1 to 1. A flier goes faster for larger numbers.
    vec3 move{0};
    bool jump = false;
    bool crouch = false;
    bool use = false;
    Padding<1> padding{};
};

/// How far up a player the water comes.
enum class Depth : uint8_t { Dry, Feet, Waist, Eyes };

struct Player {
    vec3 origin{0};  ///< of the hull's box
    vec3 velocity{0};
    vec3 angles{0};           ///< of the view; change them with turn()
    float eye_height = 0;     ///< over the origin; it lags on stairs and while crouching
    uint32_t ground = kNone;  ///< the brush stood on
    Depth depth = Depth::Dry;
    bool flying = false;  ///< through walls, and setting nothing off
    bool crouching = false;
    bool on_ladder = false;

    vec3 current{0};  ///< what a trigger lends in the next step
    vec3 lent{0};     ///< by conveyors and currents in the last step; it is kept when they let go
    vec3 bank{0};     ///< the way to the edge, while leaping out of water
    float leap_left = 0;
    bool jump_held = false;
    bool wedged = false;  ///< between slopes too steep to stand on
    Padding<2> padding{};

    [[nodiscard]] Hull hull() const { return crouching ? Hull::Crouching : Hull::Standing; }
    [[nodiscard]] vec3 eye() const { return origin + vec3(0, 0, eye_height); }

    /// In degrees: down, and to the left.
    void turn(float pitch, float yaw);
};

/// Takes one step. A player who starts where the hull fits, ends where it fits.
Contacts move_player(Player& player, const Controls& controls, const Collision& collision);

/// No origin that move_player() tries is farther than this from the player's, along any axis.
inline constexpr float kStepReach = 160;

}  // namespace leafcast
