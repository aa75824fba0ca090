#pragma once

#include "classes.h"
#include "obstacles.h"
#include "player_link.h"
#include "playthrough.h"

namespace leafcast::godot {

/// The node that plays a map. session_members.cpp says what each member is for.
class SessionClass : public Instance {
public:
    static constexpr const char* kName = "LeafcastSession";
    static constexpr const char* kParent = "Node";
    using Node3D = Object<"Node3D">;

    void notify(int32_t what);

    void set_map(const Node3D& map);
    [[nodiscard]] Node3D get_map() const { return {map_.get()}; }
    void set_body(const Node3D& body);

    void step();
    void use() { uses_once_ = true; }
    void release_keys() { play().release_keys(); }

    uint32_t fire(const std::string& name);
    bool signal_entity(const Object<"Node">& entity);
    bool damage(const Object<"Node">& entity, float amount);
    Node3D shoot(vec3 from, vec3 to, float amount);
    void hurt_player(float amount);
    void set_health(float health);

    Array find(const std::string& name);
    float get_progress(const Object<"Node">& entity);
    float get_time() { return game().session().state().time(); }
    std::string get_map_name() { return std::string(game().campaign().map()); }
    float get_health() { return player().vitals.health; }
    float get_armor() { return player().vitals.armor; }
    bool is_grounded() { return player().ground != kNone; }
    bool is_crouching() { return player().crouching; }
    bool is_on_ladder() { return player().on_ladder; }
    int get_water_depth() { return static_cast<int>(player().depth); }
    [[nodiscard]] bool is_running() const { return game_ && game_->is_whole(); }

    Buffer save();
    Error restore(const Buffer& save);

    PlayerLink link;
    Movement movement;
    Controls controls;
    Stage::Screen screen;
    vec2 wish{0};
    bool places_body = true;
    float start_time = 0;

private:
    /// A copy of an event, which stays valid if a signal's handler changes the level.
    struct Told {
        std::string_view kind;
        Weak entity{};
        std::optional<Variant> more{};
    };

    Playthrough& game();
    Play& play() { return game().session().play(); }
    const Player& player() { return play().player(); }
    void start();
    void stop();
    void ready_body() const;
    void take_step(bool by_the_clock);
    void read_nodes();
    void settle(GameEvents events);
    void follow_jump(std::string_view kind);
    [[nodiscard]] Told told_of(const GameEvent& event) const;
    void tell(const Told& told) const;

    Weak map_;
    std::unique_ptr<Playthrough> game_;
    std::optional<PhysicsObstacles> obstacles_;
    bool uses_once_ = false;
    bool has_failed_ = false;  ///< the start failed; it is not tried or logged again
    std::string last_stuck_;
};

}  // namespace leafcast::godot
