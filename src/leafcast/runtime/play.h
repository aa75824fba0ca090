#pragma once

#include "leafcast/runtime/entities/entity_states.h"
#include "leafcast/runtime/world.h"

namespace leafcast {

/// In seconds. After a longer pause, as for loading, the rest of the time is dropped.
inline constexpr float kLongestFrame = 0.25F;

/// Whether the map was compiled with a hull for a player.
inline bool can_be_walked(const Level& level) {
    return level.brush_models[kWorld].root_of(Hull::Standing) != kNoHull;
}

/// A player in a world, with its doors, triggers and sounds at work. It drives the world's clock,
/// and keeps all that it changes in the world's state.
class Play {
public:
    /// Starts the entities, at the world's time. The player is at the level's start: on foot if it
    /// has one with room to stand, and flying otherwise. The arena, which holds only what a step
    /// needs on its way, must have bytes_needed() left. It and the world must outlive this.
    Play(LevelState& world, Arena& arena);
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;

    static size_t bytes_needed(const Level& level);

    [[nodiscard]] Player& player() { return game_.player; }
    [[nodiscard]] Voices& voices() { return game_.voices; }
    [[nodiscard]] Collision collision() const { return game_.collision(); }

    /// Puts a flying player's eye there.
    void fly_to(const Camera& camera);
    /// Ends a flight, if there is room to stand within a few paces.
    bool land();
    /// Puts a player from another level here, as they were; or at the start, if there is no room.
    void arrive(const Player& traveller);
    /// How often the player has been put back at the start, having fallen out of an unsealed map or
    /// been walled in.
    [[nodiscard]] uint32_t rescues() const { return counters_.rescues; }

    /// As if something had named the entity as its target. False if it is not one that acts.
    bool signal(uint32_t entity, Signal signal = Signal::Toggle);

    /// The same for all with that `targetname`. Returns how many act.
    uint32_t fire(std::string_view name, Signal signal = Signal::Toggle);

    /// Runs the entities, which feel no player meanwhile, until the clock reaches that time.
    void run_to(float seconds);
    /// The clock goes on from there.
    void set_time(float seconds);

    /// One step of kStep seconds. Returns what has happened since the last call of this or of
    /// advance(), which is valid until the next such call.
    GameEvents step(const Controls& controls);
    /// As many steps as have come due, up to kLongestFrame of them. It leaves the clock,
    /// the brushes and camera() between the last two, so that motion is smooth at any frame rate.
    GameEvents advance(float seconds, const Controls& asked);

    /// Of a past that has been left.
    void forget_events() { scratch_.events.clear(); }

    [[nodiscard]] Camera camera() const;
    /// What the player hears. Valid until the next call.
    std::span<const Heard> heard();

private:
    struct Scratch {
        Scratch(const Level& level, Arena& arena);

        EventLog events;
        std::span<Heard> heard;
        std::span<uint32_t> nearby;  ///< brushes
    };

    void run_up(float seconds);
    void begin_step();
    void take_step(const Controls& controls);
    void go_to_start();
    bool find_room();
    void keep_player_in_play(const Collision& near);
    void set_clock(float steps) const;

    Scratch scratch_;
    PlayCounters& counters_;
    bool is_frozen_;
    EntityStates game_;
};

}  // namespace leafcast
