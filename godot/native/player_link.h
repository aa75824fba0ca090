#pragma once

#include "leafcast/runtime/session.h"
#include "map_scene.h"

namespace leafcast::godot {

/// Keeps a running level's player and a user's nodes in step: whichever has changed, the other
/// follows.
class PlayerLink {
public:
    Weak body, eye;
    /// If true, the level moves the body. If not, the body moves itself, and the level only pushes
    /// it.
    bool walks = false;

    /// Call as a level starts. With `places`, the body moves to the player's start; otherwise the
    /// player moves to the body.
    void enter(const MapScene& map, Session& session, bool places);
    /// Copies the nodes' state to the player, before a step.
    void read(const MapScene& map, Session& session);
    /// Copies the player's state to the nodes, after anything that may have moved the player.
    void write(const MapScene& map, Session& session);

private:
    void read_body(const Placing& placing, const Variant& node, Play& play);
    void read_view(const Placing& placing, const Variant& node, Player& player);
    void write_view(const Placing& placing, const Variant& node, Session& session);

    vec3 middle_{0};  ///< from the body's origin to the player's, in the map
    Player known_;    ///< the player when the nodes last agreed with it
    // The nodes' own state at that time, by which a script's changes are detected.
    std::optional<vec3> position_, velocity_;
    std::optional<std::array<vec3, 3>> view_;
    vec3 shake_{0};
};

}  // namespace leafcast::godot
