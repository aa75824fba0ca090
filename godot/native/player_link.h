#pragma once

#include "leafcast/runtime/session.h"
#include "map_scene.h"

namespace leafcast::godot {

/// Keeps a running level's player and a user's nodes alike. Whichever has changed, the other
/// follows.
class PlayerLink {
public:
    Weak body, eye;
    /// The level moves the body. If not, the body moves itself, and the level only pushes it.
    bool walks = false;

    /// As a level starts. With `places`, the body goes to the player; if not, the player to it.
    void enter(const MapScene& map, Session& session, bool places);
    /// Before a step.
    void read(const MapScene& map, Session& session);
    /// After it, or after anything else that may have moved the player.
    void write(const MapScene& map, Session& session);

private:
    void read_body(const Placing& placing, const Variant& node, Play& play);
    void read_view(const Placing& placing, const Variant& node, Player& player);
    void write_view(const Placing& placing, const Variant& node, Session& session);

    vec3 middle_{0};  ///< from the body's origin to the player's, in the map
    Player known_;    ///< as the nodes last agreed with it
    // As the nodes then were.
    std::optional<vec3> position_, velocity_;
    std::optional<std::array<vec3, 3>> view_;
    vec3 shake_{0};
};

}  // namespace leafcast::godot
