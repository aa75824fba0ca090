#pragma once

#include "support/game.h"

namespace leafcast::test {

/// An empty hall with hulls, whose floor is at z = 0. The player starts at its origin, facing +X.
TestMap hall(BspFormat format = BspFormat::Bsp30);

inline constexpr Controls kForward{{1, 0, 0}};

/// A level with a player in it, who has come to rest.
class Playground {
public:
    explicit Playground(Scene from);
    explicit Playground(const TestMap& map) : Playground(scene_of(map)) {}

    /// Steps the level, and fails the test if the player is ever in solid or has to be rescued.
    void run(float seconds, const Controls& controls = {}) const;
    /// How many events of a kind there have been in run().
    [[nodiscard]] int count(GameEvent::Kind kind) const {
        return static_cast<int>(std::ranges::count(events, kind, &GameEvent::kind));
    }
    /// How often the entity of that name has fired in run().
    [[nodiscard]] int fired(std::string_view name) const;
    [[nodiscard]] Actor& actor(std::string_view name) const;
    /// The words that were last printed.
    [[nodiscard]] std::string_view printed() const;
    /// Puts a body that the host moves in place of the player's own box.
    void give_body(const HostBody& body) {
        has_body = true;
        play->set_body(body);
    }
    /// Presses the use key for one step, and releases it for another.
    void use() const;
    /// Puts the player on foot with the feet at a point, and lets the player settle.
    void put(vec3 feet, float yaw = 0, float pitch = 0);

    [[nodiscard]] vec3 feet() const;
    /// The number of the first entity that has this for its `targetname`, or else its class.
    [[nodiscard]] uint32_t entity(std::string_view name) const;
    [[nodiscard]] BrushEntity& brush(std::string_view name) const;
    [[nodiscard]] vec3 place_of(std::string_view name) const {
        return brush(name).placement.origin;
    }
    void signal(std::string_view name, Signal signal = Signal::Toggle) const;
    [[nodiscard]] uint16_t style(size_t number) const;

    Scene scene;
    RunningLevel level;
    RunningPlay play;
    Player& player;
    mutable std::vector<GameEvent> events;
    bool has_body = false;
};

MATCHER_P2(IsNear, point, margin, "") {
    *result_listener << arg.x << " " << arg.y << " " << arg.z;
    return distance(arg, point) < static_cast<float>(margin);
}

}  // namespace leafcast::test
