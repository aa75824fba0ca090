// A player who moves by Half-Life's numbers.
#pragma once

#include "leafcast/runtime/physics/slide.h"

namespace leafcast {

/// Everything moves in steps of this many seconds, so that it moves alike at any frame rate.
inline constexpr float kStep = 1.0F / 60;

/// What the player asks for in one step.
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
    float jump_speed = 268.3282F;  ///< enough to rise 45 units
    float gravity = 800;
    float acceleration = 10;  ///< the multiple of the wanted speed gained in a second
    float friction = 4;       ///< the multiple of the speed lost in a second
};

/// How far up a player the water comes.
enum class Depth : uint8_t { Dry, Feet, Waist, Eyes };

/// What a player keeps from level to level. `air`, `suit` and `shield` are the seconds that are
/// left.
struct Vitals {
    static constexpr float kFull = 100;
    static constexpr float kBreath = 12;

    float health = kFull;
    float armor = 0;
    float armor_share = 0;  ///< the share of damage that Quake's armour absorbs
    float air = kBreath;    ///< below 0 while drowning
    float suit = 0;         ///< protects against slime and drowning
    float shield = 0;       ///< protects against all damage
    uint8_t carried = 0;    ///< bits of Carried
    Padding<3> padding{};

    [[nodiscard]] bool is_alive() const { return health > 0; }
};

/// The player's place, motion and vitals.
struct Player {
    vec3 origin{0};  ///< the origin of the hull's box
    vec3 velocity{0};
    vec3 angles{0};           ///< the view's angles; change them with turn()
    float eye_height = 0;     ///< above the origin; it lags on stairs and while crouching
    uint32_t ground = kNone;  ///< the brush that the player stands on, or kNone
    Depth depth = Depth::Dry;
    bool flying = false;  ///< passes through walls, and triggers nothing
    bool crouching = false;
    bool on_ladder = false;

    vec3 current{0};  ///< the velocity that triggers add in the next step
    /// The velocity that conveyors and currents added in the last step. The player keeps it when
    /// they let go.
    vec3 lent{0};
    vec3 bank{0};  ///< the velocity toward the bank, while leaping out of water
    float leap_left = 0;
    bool jump_held = false;
    bool wedged = false;  ///< caught between slopes too steep to stand on
    Padding<2> padding{};

    float gravity = 1;   ///< as a share of the usual
    float friction = 1;  ///< as a share of the usual, for the next step only
    float ducked = 0;    ///< seconds for which the crouch key has been held
    Vitals vitals{};

    [[nodiscard]] Hull hull() const { return crouching ? Hull::Crouching : Hull::Standing; }
    [[nodiscard]] vec3 eye() const { return origin + vec3(0, 0, eye_height); }

    /// Turns the view, in degrees. A positive pitch looks down, and a positive yaw to the left.
    void turn(float pitch, float yaw);
};

/// Moves the player by one step. If the hull fits where the player starts, it fits where the player
/// ends.
Contacts move_player(Player& player, const Controls& controls, const Collision& collision,
                     const Movement& movement = {});

/// How far up the water comes on the box `own`, which is relative to the player's origin.
Depth depth_of(const Player& player, const Box& own, const Collision& collision);

/// No origin that move_player() tries is farther than this from the player's, along any axis.
inline constexpr float kStepReach = 160;

}  // namespace leafcast
