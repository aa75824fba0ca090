#pragma once

#include "leafcast/runtime/entities/logic.h"

namespace leafcast {

/// In seconds. After a longer pause, as for loading, the rest of the time is dropped.
inline constexpr float kLongestFrame = 0.25F;

/// Whether the map was compiled with a hull for a player.
inline bool can_be_walked(const Level& level) {
    return level.brush_models[kWorld].root_of(Hull::Standing) != kNoHull;
}

/// A player in a world, with its doors, triggers and sounds at work. It drives the world's clock,
/// and takes all its memory from the arena, once.
class Play {
public:
    /// The arena must have bytes_needed() left. It and the world must outlive this. The player is
    /// at the level's start: on foot if it has one with room to stand, and flying otherwise.
    Play(World& world, Arena& arena);
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;

    static size_t bytes_needed(World& world);

    [[nodiscard]] Player& player() { return game_.player; }
    [[nodiscard]] Voices& voices() { return game_.voices; }
    [[nodiscard]] Collision collision() const { return game_.collision(); }

    /// Puts a flying player's eye there.
    void fly_to(const Camera& camera);
    /// Ends a flight, if there is room to stand within a few paces.
    bool land();
    /// How often the player has been put back at the start, having fallen out of an unsealed map or
    /// been walled in.
    [[nodiscard]] uint32_t rescues() const { return rescues_; }

    /// As if something had named the entity as its target. False if it is not one that acts.
    bool signal(uint32_t entity, Signal signal = Signal::Toggle);

    /// One step of kStep seconds.
    void step(const Controls& controls);
    /// As many steps as have come due, up to kLongestFrame of them. It leaves the clock,
    /// the brushes and camera() between the last two, so that motion is smooth at any frame rate.
    void advance(float seconds, const Controls& controls);

    [[nodiscard]] Camera camera() const;
    /// What the player hears. Valid until the next call.
    std::span<const Heard> heard();

private:
    void go_to_start();
    bool find_room();
    void keep_player_in_play(const Collision& near);
    void set_clock(float steps) const;

    EntityStates game_;
    Logic logic_;
    std::span<uint32_t> nearby_;
    float start_time_;
    float owed_ = 0;   ///< of a step
    Controls missed_;  ///< presses that no step has seen yet
    bool use_held_ = false;
    uint32_t rescues_ = 0;
    vec3 last_move_{0};  ///< of the eye, in the last step
    float shown_ = 1;    ///< how much of that camera() shows
};

}  // namespace leafcast
