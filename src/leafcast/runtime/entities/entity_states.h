// What entities of every kind share as they run: their state, their brushes and their sounds.
#pragma once

#include "leafcast/runtime/entities/signals.h"
#include "leafcast/runtime/entities/voices.h"
#include "leafcast/runtime/physics/player.h"
#include "leafcast/runtime/world.h"

namespace leafcast {

struct EntityState {
    OriginAngles place{};   ///< of a brush that moves
    OriginAngles before{};  ///< as this step began, if it has moved in it
    VoiceId running = kNone;
    VoiceId struck = kNone;     ///< its last sound of any other kind
    uint32_t ready = 0;         ///< the step until which it waits
    uint32_t complains_at = 0;  ///< the step from which it may make its locked sound again
    uint32_t count = 0;
    bool on = false;
    bool gone = false;
    bool moved = false;
};

class EntityStates {
public:
    EntityStates(World& running, Arena& arena);

    [[nodiscard]] const GameEntity& entity(uint32_t index) const {
        return game_entities.all[index];
    }
    [[nodiscard]] BrushEntity& brush_of(uint32_t index) const {
        return world.brushes()[entity(index).brush];
    }
    [[nodiscard]] Collision collision() const { return {world.level(), world.brushes()}; }
    [[nodiscard]] bool is_ready(uint32_t index) const {
        return states[index].ready <= signals.now();
    }
    /// In the world. That of an entity with no brush is its origin.
    [[nodiscard]] Box bounds_of(uint32_t index) const;
    [[nodiscard]] Box player_box() const;

    /// Moves an entity's brush, carrying or pushing the player. If the player has no room to give
    /// way, nothing moves and it returns false.
    bool move(uint32_t index, const OriginAngles& to);
    /// Puts it there at once, whatever is in the way.
    void jump(uint32_t index, const OriginAngles& to) const;

    /// Shows what moved in the last step at a part of its way.
    void show_between(float part) const;
    /// Before each step: every brush is back where it truly is.
    void settle();

    /// Plays one of an entity's short sounds, in place of its last.
    void sound(uint32_t index, uint32_t sound);
    /// Its start sound, and its running sound until stop_sounds().
    void start_sounds(uint32_t index);
    void stop_sounds(uint32_t index);

    World& world;
    const GameEntities& game_entities;
    std::span<EntityState> states;
    Signals signals;
    Voices voices;
    Player player;

private:
    VoiceId play(uint32_t index, uint32_t sound);
    [[nodiscard]] std::optional<vec3> way_to_give(uint32_t brush, const Transform& from) const;

    Pool<uint32_t> moved_;
};

}  // namespace leafcast
