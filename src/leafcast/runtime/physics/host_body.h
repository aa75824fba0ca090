#pragma once

#include "leafcast/runtime/physics/player.h"

namespace leafcast {

/// Stands in for the player's box. It may be of any size, and its host moves it, by setting the
/// player's origin and velocity before each step. The step changes them as the level demands.
struct HostBody {
    Box box;  ///< round the player's origin
    /// The host's physics takes it along with what it stands on.
    bool rides_by_itself = false;
};

/// In place of move_player(): finds what it stands on and touches, and lets currents carry it.
Contacts place_body(Player& player, const HostBody& body, const Collision& collision);

/// Where the player's origin goes when a brush has come from `from`; none if there is no room.
std::optional<vec3> body_gives_way(const Player& player, const HostBody& body,
                                   const Collision& collision, uint32_t brush,
                                   const Transform& from);

}  // namespace leafcast
