#pragma once

#include "leafcast/runtime/entities/travel.h"
#include "leafcast/runtime/world.h"

namespace leafcast {

/// The most seconds that Play::advance() runs at once. After a longer pause, as for loading, the
/// rest of the time is dropped.
inline constexpr float kLongestFrame = 0.25F;

/// Whether the map was compiled with a hull for a player, or there is only land.
inline bool can_be_walked(const Level& level) {
    return has_hull(level, Hull::Standing);
}

/// Runs a level's gameplay: the player, doors, triggers and sounds. It drives the level's clock,
/// and keeps all that it changes in the LevelState.
class Play {
public:
    /// Starts the entities, at the world's time. The player is at the level's start: on foot if it
    /// has one with room to stand, and flying otherwise. The arena, which holds only scratch
    /// memory, must have bytes_needed() left. It and the world must outlive this.
    Play(LevelState& world, Arena& arena);
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;

    static size_t bytes_needed(const Level& level);

    [[nodiscard]] Player& player() { return game_.player; }
    [[nodiscard]] Voices& voices() { return game_.voices; }
    [[nodiscard]] Collision collision() const { return game_.collision(); }

    // These three settings belong to the host. They are not saved, and do not carry to the next
    // level.

    void set_movement(const Movement& movement) { movement_ = movement; }
    /// Sets further solids that stop a walking player, or null for none. They must outlive their
    /// use here.
    void set_obstacles(const Obstacles* obstacles) { obstacles_ = obstacles; }
    /// Lets the host move the player. While a body is set, the controls only use and drive things.
    void set_body(const std::optional<HostBody>& body) { game_.body = body; }

    /// Makes the player fly, with the eye at the camera.
    void fly_to(const Camera& camera);
    /// Ends a flight, if there is room to stand within 96 units. Returns whether there was.
    bool land();
    /// Gathers what the player takes to another level, relative to the landmark of that name.
    [[nodiscard]] Traveller depart(std::string_view landmark) const;
    /// Brings a traveller into this level, at the same offset from the same landmark. Without that
    /// landmark, or without room there, the player is put at the start.
    void arrive(const Traveller& traveller);
    /// Returns the level's requests since the last call, and clears them.
    Requests take_requests() { return std::exchange(counters_.requests, {}); }
    /// How often the player has been put back at the start, having fallen out of an unsealed map or
    /// been walled in.
    [[nodiscard]] uint32_t rescues() const { return counters_.rescues; }

    /// Signals an entity, by its number in the map, as if something had targeted it. Returns false
    /// if it has no behaviour, or the level is frozen.
    bool signal(uint32_t entity, Signal signal = Signal::Toggle);

    /// Signals every entity with that `targetname`. Returns how many of those have a behaviour.
    uint32_t fire(std::string_view name, Signal signal = Signal::Toggle);

    /// Damages an entity, by its number in the map. Returns false if it cannot be damaged now.
    bool damage(uint32_t entity, float amount);
    /// Damages the first entity along a segment. Returns its number in the map, or kNone.
    uint32_t shoot(vec3 from, vec3 to, float amount);
    /// The current world-space bounds of an entity that has a behaviour, by its number in the map.
    [[nodiscard]] std::optional<Box> bounds_of(uint32_t entity) const;
    /// Hurts the player, whose armour takes its share.
    void hurt_player(float amount);

    /// Runs the entities until the clock reaches `seconds`. They ignore the player meanwhile, and
    /// their events are dropped.
    void run_to(float seconds);
    /// Sets the level's clock, which then goes on from there.
    void set_time(float seconds);

    /// Takes one step of kStep seconds. Returns the events since the last call of this or of
    /// advance(), which are valid until the next such call.
    GameEvents step(const Controls& controls);
    /// Lets `seconds` pass, up to kLongestFrame, and takes the steps that come due. The clock, the
    /// brushes and camera() are interpolated between the last two steps, so that motion is smooth
    /// at any frame rate.
    GameEvents advance(float seconds, const Controls& asked);

    /// Returns the pending events without taking a step, such as those that signal() or damage()
    /// has caused.
    GameEvents take_events() { return scratch_.events.take(); }
    /// Makes whatever is held in the next step count as a new press.
    void release_keys();

    /// Drops the last events, as when a save has been loaded over them.
    void forget_events() { scratch_.events.clear(); }

    /// The player's view, or that of a trigger_camera which has taken it over.
    [[nodiscard]] Camera camera() const;
    /// How far an env_shake has moved the camera from the eye.
    [[nodiscard]] vec3 shaking() const;
    /// The sounds that the player hears. The span is valid until the next call.
    std::span<const Heard> heard();
    /// The type of room that the player is in, for the mixer: one of Room::kTypes. 0 has no echo.
    [[nodiscard]] uint32_t room() const;

private:
    struct Scratch {
        Scratch(const Level& level, Arena& arena);

        EventLog events;
        std::span<Heard> heard;
        std::span<uint32_t> nearby;  ///< the brushes near the player
    };

    void run_up(float seconds);
    void begin_step();
    void take_step(const Controls& asked);
    Contacts walk(const Controls& controls);
    void go_to_start();
    void restart();
    [[nodiscard]] Controls allowed(const Controls& controls);

    bool find_room();
    void keep_player_in_play(const Collision& near);
    void set_clock(float steps) const;

    Scratch scratch_;
    PlayCounters& counters_;
    bool is_frozen_;
    EntityStates game_;
    Movement movement_;
    const Obstacles* obstacles_ = nullptr;
};

}  // namespace leafcast
