// The entities that act on a player.
#pragma once

#include "leafcast/level/entities/entity.h"

namespace leafcast {

/// The space in which an entity feels the player.
struct Zone {
    uint32_t owner = 0;
    Box bounds{};
    /// A velocity; where a teleport puts the feet; or the way to face to fire a Relay, if not 0.
    vec3 vector{0};
    vec3 angles{0};         ///< after a teleport
    float speed = 0;        ///< likewise
    bool is_a_box = false;  ///< its brush's shape does not count
    bool on_cue = false;    ///< works only just after a signal
    Padding<2> padding{};
};

/// The space in which an entity feels others than the player.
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

/// Gives a player who enters its Zone that share of the usual gravity, from then on.
struct Gravity {
    static constexpr EntityKind kKind = EntityKind::Gravity;
    float share = 1;
};

/// The same for the ground's friction, while the player is in its Zone.
struct Friction {
    static constexpr EntityKind kKind = EntityKind::Friction;
    float share = 1;
};

/// Damages whoever is in its Zone, each `wait`. With no brush, it does so when it is signalled.
struct Hurt {
    static constexpr EntityKind kKind = EntityKind::Hurt;
    float amount = 0;  ///< below 0, it heals
    bool fires_once = false;
    Padding<3> padding{};
};

/// Is picked up by a player who has a use for it, and fires.
/// With a wait, it stays where it is and can be had again.
struct Item {
    static constexpr EntityKind kKind = EntityKind::Item;

    enum class Power : uint8_t { None, Suit, Shield, Air };

    uint16_t health = 0, most_health = 0;
    uint16_t armor = 0;
    uint8_t armor_percent = 0;  ///< of damage, that Quake's armour takes; it replaces a worse one
    uint8_t carried = 0;
    Power power = Power::None;
    Padding<1> padding{};
};

/// Gives a point of health or armour each tenth of a second, while the use key is held.
struct Charger {
    static constexpr EntityKind kKind = EntityKind::Charger;
    uint16_t points = 0;
    bool gives_armor = false;
    Padding<1> padding{};
};

}  // namespace leafcast
