// The entities that move.
#pragma once

#include "leafcast/level/entities/entity.h"
#include "leafcast/level/hull.h"

namespace leafcast {

/// A brush that goes between two places.
struct Door {
    static constexpr EntityKind kKind = EntityKind::Door;

    enum class Role : uint8_t { Door, Button, Platform };

    uint32_t owner = 0;
    OriginAngles home{}, away{};
    /// Of a secret door, which first backs off this far from home and rests there for a second.
    vec3 detour{0};
    float speed = 1;        ///< in units or degrees a second
    Box field{};            ///< a player in here sends it away, and keeps it there
    uint32_t team = kNone;  ///< doors of one team set off, and turn back, together
    Role role = Role::Door;
    bool toggles = false;      ///< stays away until it is signalled again
    bool eager = false;        ///< sets off again even while it returns
    bool either_way = false;   ///< swings away from the player
    bool turns_back = false;   ///< when the player is in its way; the others wait
    bool starts_away = false;  ///< and stays until it is signalled
    Padding<2> padding{};
};

/// A place on the path of trains.
struct Waypoint {
    static constexpr EntityKind kKind = EntityKind::Waypoint;

    uint32_t owner = 0;
    uint32_t next = kNone;
    uint32_t branch = kNone;  ///< taken while its entity is off. With none, off closes it
    float wait = 0;           ///< kForever holds a train until it is signalled
    float speed = 0;          ///< from here on, unless the player drives; 0 leaves it
    bool jumps = false;       ///< a train comes here at once
    Padding<3> padding{};
};

/// A brush that follows waypoints.
struct Train {
    static constexpr EntityKind kKind = EntityKind::Train;

    uint32_t owner = 0;
    uint32_t waypoint = 0;  ///< where it starts
    OriginAngles start{};
    float speed = 0;
    float start_speed = 0;  ///< if it starts on
    float look_ahead = 0;   ///< above 0, it turns its back to the path this far ahead
    bool pitches = false;
    bool unstoppable = false;  ///< by a signal
    Padding<2> padding{};
};

/// A brush that its driver steers. As a Train does, it goes with its back to its yaw.
struct Vehicle {
    static constexpr EntityKind kKind = EntityKind::Vehicle;

    uint32_t owner = 0;
    float top_speed = 0;
    vec2 reach{0};        ///< from its origin to its nose, and to its side
    float clearance = 0;  ///< of its origin over the ground
};

/// A brush that spins, or with `swing` is a pendulum.
struct Rotor {
    static constexpr EntityKind kKind = EntityKind::Rotor;

    uint32_t owner = 0;
    OriginAngles start{};
    vec3 axis{0};        ///< which of its angles change, and which way
    float speed = 0;     ///< at most, in degrees a second
    float quickens = 0;  ///< parts of that speed gained a second
    float slows = 0;     ///< and lost; a pendulum loses this part all the time
    float swing = 0;     ///< in degrees, from end to end
};

/// Beside a Waypoint, for trains on rails.
struct WayBack {
    uint32_t previous = kNone;
    bool branches = false;        ///< its branch leads back, and not on
    bool takes_controls = false;  ///< from the player, for good
    Padding<2> padding{};
};

/// Takes a train from one track to another. Each pair is the bottom's, then the top's.
struct TrackChange {
    static constexpr EntityKind kKind = EntityKind::TrackChange;

    uint32_t owner = 0;
    std::array<OriginAngles, 2> places{};
    std::array<uint32_t, 2> waypoints{kNone, kNone};
    uint32_t train = kNone;  ///< with none, it does nothing
    float seconds = 1;
    bool starts_at_top = true;
    bool is_automatic = false;  ///< a train that arrives sets it off, and then drives on
    Padding<2> padding{};
};

/// A brush that falls, floats, and is pushed or pulled by the player.
struct Pushable {
    static constexpr EntityKind kKind = EntityKind::Pushable;

    uint32_t owner = 0;
    float fastest = 0;
    float lift = 0;  ///< the upward acceleration for each unit that it is under water
    Hull hull = Hull::Point;
    Padding<3> padding{};
};

/// Takes the player's view for `wait`, looks at its target, and fires when it is done.
struct CameraRig {
    static constexpr EntityKind kKind = EntityKind::CameraRig;

    uint32_t owner = 0;
    uint32_t waypoint = kNone;  ///< the first of its path
    float speed = 0, quickens = 0, slows = 0;
    bool starts_at_player = false, looks_at_player = false, holds_player = false;
    Padding<1> padding{};
};

/// Whether a player who stands on it may drive it.
constexpr bool has_controls(const GameEntity& entity) {
    return entity.by_hand &&
           (entity.kind == EntityKind::Train || entity.kind == EntityKind::Vehicle);
}

}  // namespace leafcast
