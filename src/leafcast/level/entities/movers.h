// The entities that move.
#pragma once

#include "leafcast/level/entities/entity.h"
#include "leafcast/level/hull.h"

namespace leafcast {

/// A brush that moves between two places, `home` and `away`: a door, a button or a platform.
struct Door {
    static constexpr EntityKind kKind = EntityKind::Door;

    enum class Role : uint8_t { Door, Button, Platform };

    uint32_t owner = 0;
    OriginAngles home{}, away{};
    /// A secret door first backs off from home by this offset, and rests there for a second.
    vec3 detour{0};
    float speed = 1;        ///< in units or degrees a second
    Box field{};            ///< a player in here sends it away, and keeps it there
    uint32_t team = kNone;  ///< doors of one team set off, and turn back, together
    Role role = Role::Door;
    bool toggles = false;      ///< stays away until it is signalled again
    bool eager = false;        ///< sets off again even while it returns
    bool either_way = false;   ///< swings away from the player
    bool turns_back = false;   ///< reverses if the player is in its way; if not set, it waits
    bool starts_away = false;  ///< starts at `away`, and stays there until it is signalled
    Padding<2> padding{};
};

/// A place on the path of trains.
struct Waypoint {
    static constexpr EntityKind kKind = EntityKind::Waypoint;

    uint32_t owner = 0;
    uint32_t next = kNone;  ///< in GameEntityTables::waypoints
    /// The way on while its entity is off. If there is no branch, being off closes the path.
    uint32_t branch = kNone;
    float wait = 0;      ///< kForever holds a train until it is signalled
    float speed = 0;     ///< a train's speed from here on, unless the player drives; 0 keeps it
    bool jumps = false;  ///< a train teleports here
    Padding<3> padding{};
};

/// A brush that follows waypoints.
struct Train {
    static constexpr EntityKind kKind = EntityKind::Train;

    uint32_t owner = 0;
    uint32_t waypoint = 0;  ///< where it starts
    OriginAngles start{};
    float speed = 0;
    float start_speed = 0;  ///< its speed at first, if it starts on
    /// If above 0, it steers by the point this far ahead on the path, with its back toward it.
    float look_ahead = 0;
    bool pitches = false;      ///< tilts with the path's slope
    bool unstoppable = false;  ///< no signal stops it
    Padding<2> padding{};
};

/// A brush that its driver steers. Like a Train, it travels opposite to the way that its yaw faces.
struct Vehicle {
    static constexpr EntityKind kKind = EntityKind::Vehicle;

    uint32_t owner = 0;
    float top_speed = 0;
    vec2 reach{0};        ///< the distances from its origin to its nose, and to its side
    float clearance = 0;  ///< the height of its origin over the ground
};

/// A brush that spins, or with `swing` is a pendulum.
struct Rotor {
    static constexpr EntityKind kKind = EntityKind::Rotor;

    uint32_t owner = 0;
    OriginAngles start{};
    vec3 axis{0};        ///< which of its angles change, and which way
    float speed = 0;     ///< its top speed, in degrees a second
    float quickens = 0;  ///< the fraction of that speed that it gains in a second
    float slows = 0;  ///< the fraction that it loses in a second; a pendulum does so all the time
    float swing = 0;  ///< in degrees, from end to end
};

/// What a Waypoint needs for trains that can reverse. The two tables run in parallel.
struct WayBack {
    uint32_t previous = kNone;
    bool branches = false;        ///< the waypoint's branch leads backward, not forward
    bool takes_controls = false;  ///< takes the train's controls from the player, for good
    Padding<2> padding{};
};

/// Carries a train from one track to another. Each array holds the bottom end, then the top end.
struct TrackChange {
    static constexpr EntityKind kKind = EntityKind::TrackChange;

    uint32_t owner = 0;
    std::array<OriginAngles, 2> places{};
    std::array<uint32_t, 2> waypoints{kNone, kNone};
    uint32_t train = kNone;  ///< in GameEntityTables::trains; with none, it does nothing
    float seconds = 1;
    bool starts_at_top = true;
    bool is_automatic = false;  ///< a train that arrives sets it off, and then drives on
    Padding<2> padding{};
};

/// A brush that falls, floats, and is pushed or pulled by the player.
struct Pushable {
    static constexpr EntityKind kKind = EntityKind::Pushable;

    uint32_t owner = 0;
    float fastest = 0;  ///< its top speed when it is pushed
    float lift = 0;     ///< its upward acceleration for each unit of depth under water
    Hull hull = Hull::Point;
    Padding<3> padding{};
};

/// A `trigger_camera`: takes over the player's view for `wait` seconds, looks at its target, and
/// fires when it is done.
struct CameraRig {
    static constexpr EntityKind kKind = EntityKind::CameraRig;

    uint32_t owner = 0;
    uint32_t waypoint = kNone;                 ///< the start of its path
    float speed = 0, quickens = 0, slows = 0;  ///< its first speed, acceleration and deceleration
    bool starts_at_player = false, looks_at_player = false, holds_player = false;
    Padding<1> padding{};
};

/// Whether a player who stands on it may drive it.
constexpr bool has_controls(const GameEntity& entity) {
    return entity.by_hand &&
           (entity.kind == EntityKind::Train || entity.kind == EntityKind::Vehicle);
}

}  // namespace leafcast
