#pragma once

#include "leafcast/runtime/physics/player.h"

namespace leafcast {

/// A body that replaces the player's hull. It may be of any size, and the host moves it, by setting
/// the player's origin and velocity before each step. The step changes those as the level demands.
struct HostBody {
    Box box;  ///< relative to the player's origin
    /// Set if the host's own physics carries the body along with what it stands on.
    bool rides_by_itself = false;
};

/// Replaces move_player() for a host's body: finds what it stands on and touches, and lets currents
/// carry it.
Contacts place_body(Player& player, const HostBody& body, const Collision& collision);

/// The player's new origin, pushed or carried by a brush that has moved from the placement `from`.
/// None if there is no room.
std::optional<vec3> body_gives_way(const Player& player, const HostBody& body,
                                   const Collision& collision, uint32_t brush,
                                   const Transform& from);

}  // namespace leafcast
