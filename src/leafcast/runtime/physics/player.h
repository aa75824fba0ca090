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
    /// For a host with no weapons: a press of `use` that finds nothing in reach is a deadly shot.
    bool use_shoots = false;
};

/// How a player moves, in units and seconds. The defaults are Half-Life's.
struct Movement {
    float speed = 320;
    float climb_speed = 200;
    float jump_speed = 268.3282F;  ///< which rises 45
    float gravity = 800;
    float acceleration = 10;  ///< times the wanted speed, a second
    float friction = 4;       ///< times the speed, a second
};

/// How far up a player the water comes.
enum class Depth : uint8_t { Dry, Feet, Waist, Eyes };

/// What a player keeps from level to level. Times are those left, in seconds.
struct Vitals {
    static constexpr float kFull = 100;
    static constexpr float kBreath = 12;

    float health = kFull;
    float armor = 0;
    float armor_share = 0;  ///< of damage, that Quake's armour takes
    float air = kBreath;    ///< below 0 while drowning
    float suit = 0;         ///< against slime and drowning
    float shield = 0;       ///< against everything
    uint8_t carried = 0;    ///< of Carried
    Padding<3> padding{};

    [[nodiscard]] bool is_alive() const { return health > 0; }
};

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

    float gravity = 1;   ///< as a share of the usual
    float friction = 1;  ///< likewise, for the next step
    float ducked = 0;    ///< for how long the crouch key has been held
    Vitals vitals{};

    [[nodiscard]] Hull hull() const { return crouching ? Hull::Crouching : Hull::Standing; }
    [[nodiscard]] vec3 eye() const { return origin + vec3(0, 0, eye_height); }

    /// In degrees: down, and to the left.
    void turn(float pitch, float yaw);
};

/// Takes one step. A player who starts where the hull fits, ends where it fits.
Contacts move_player(Player& player, const Controls& controls, const Collision& collision,
                     const Movement& movement = {});

/// How far up a box the water comes. The eye is a height over the player's origin.
Depth depth_of(const Player& player, const Box& own, const Collision& collision);

/// No origin that move_player() tries is farther than this from the player's, along any axis.
inline constexpr float kStepReach = 160;

}  // namespace leafcast
