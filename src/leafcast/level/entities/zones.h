// The entities that act on a player.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

/// The volume in which an entity detects the player.
struct Zone {
    uint32_t owner = 0;
    Box bounds{};
    /// For a push, its velocity. For a Teleport, where it puts the player's feet. For a Relay, the
    /// direction that the player must face to fire it, or zero for any.
    vec3 vector{0};
    vec3 angles{0};         ///< the player's angles after a teleport
    float speed = 0;        ///< the player's speed after a teleport
    bool is_a_box = false;  ///< only `bounds` counts, and not its brush's shape
    bool on_cue = false;    ///< works only just after its entity is signalled
    Padding<2> padding{};
};

/// The volume in which an entity detects monsters or pushables.
struct Sensor {
    uint32_t owner = 0;
    Box bounds{};
    bool feels_monsters = false, feels_pushables = false;
    Padding<2> padding{};
};

/// Puts a player who enters its Zone somewhere else.
struct Teleport {
    static constexpr EntityKind kKind = EntityKind::Teleport;
};

/// Carries a player who is in its Zone along.
struct Push {
    static constexpr EntityKind kKind = EntityKind::Push;
};

/// Sets the velocity of a player who is in its Zone.
struct PushSet {
    static constexpr EntityKind kKind = EntityKind::PushSet;
};

/// Adds to the velocity of a player who enters its Zone.
struct PushOnce {
    static constexpr EntityKind kKind = EntityKind::PushOnce;
};

/// Scales gravity by `share` for a player who enters its Zone, from then on.
struct Gravity {
    static constexpr EntityKind kKind = EntityKind::Gravity;
    float share = 1;
};

/// Scales the ground's friction by `share` while the player is in its Zone.
struct Friction {
    static constexpr EntityKind kKind = EntityKind::Friction;
    float share = 1;
};

/// Damages whoever is in its Zone, every `wait` seconds. With no brush, it does so when it is
/// signalled.
struct Hurt {
    static constexpr EntityKind kKind = EntityKind::Hurt;
    float amount = 0;  ///< below 0, it heals
    bool fires_once = false;
    Padding<3> padding{};
};

/// Is picked up by a player who has a use for it, and fires. If it has a `wait`, it stays where it
/// is and can be picked up again.
struct Item {
    static constexpr EntityKind kKind = EntityKind::Item;

    enum class Power : uint8_t { None, Suit, Shield, Air };

    uint16_t health = 0, most_health = 0;  ///< the health that it gives, and the most it heals to
    uint16_t armor = 0;
    /// For Quake's armour, which replaces a worse one: the percentage of damage that it absorbs.
    uint8_t armor_percent = 0;
    uint8_t carried = 0;  ///< the bits of Carried that it gives
    Power power = Power::None;
    Padding<1> padding{};
};

/// Gives a point of health or armour each tenth of a second, while the use key is held.
struct Charger {
    static constexpr EntityKind kKind = EntityKind::Charger;
    uint16_t points = 0;  ///< how many it holds
    bool gives_armor = false;
    Padding<1> padding{};
};

}  // namespace leafcast
