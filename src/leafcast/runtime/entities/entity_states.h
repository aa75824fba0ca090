// What entities of every kind share as they run: their state, their brushes and their sounds.
#pragma once

#include "leafcast/runtime/entities/signals.h"
#include "leafcast/runtime/events.h"
#include "leafcast/runtime/physics/host_body.h"

namespace leafcast {

class EntityStates {
public:
    /// `heard` has Voices::kMostHeard entries.
    EntityStates(LevelState& state, EventLog& log, std::span<Heard> heard);

    [[nodiscard]] const GameEntity& entity(uint32_t index) const {
        return game_entities.all[index];
    }
    [[nodiscard]] const EntityTraits& traits(uint32_t index) const {
        return game_entities.traits_of(index);
    }
    [[nodiscard]] bool is_quake() const { return world.level().settings->game == Game::Quake; }
    [[nodiscard]] BrushEntity& brush_of(uint32_t index) const {
        return world.brushes()[entity(index).brush];
    }
    [[nodiscard]] Collision collision() const { return {world.level(), world.brushes()}; }
    [[nodiscard]] bool is_ready(uint32_t index) const {
        return states[index].ready <= signals.now();
    }
    /// In the world. That of an entity with no brush, and which is no monster, is its origin.
    [[nodiscard]] Box bounds_of(uint32_t index) const;
    [[nodiscard]] Box player_box() const;
    /// Of an entity with a brush.
    [[nodiscard]] bool has_player_in(uint32_t index) const;

    /// The name in its `target`, as that now is; and the first entity of that name, or kNone.
    [[nodiscard]] uint32_t target_of(uint32_t index) const;
    [[nodiscard]] uint32_t first_named(uint32_t name) const;
    /// Whether it is that entity's turn, for work that is spread over that many steps.
    [[nodiscard]] bool is_turn_of(uint32_t number, uint32_t steps) const {
        return (signals.now() + number) % steps == 0;
    }

    /// Whether an entity has no master, or one that is open.
    [[nodiscard]] bool allows(const GameEntity& entity) const;
    /// Of a MultiSource.
    [[nodiscard]] bool is_open(uint32_t index) const;
    /// Whether it needs no global state, or one that is on.
    [[nodiscard]] bool has_its_global(uint32_t index) const;

    /// Tells the host. `index` may be kNone.
    void tell(GameEvent::Kind kind, uint32_t index, uint32_t text = kNone, int8_t track = 0) const;
    /// Sends an entity's outputs for that event.
    void fire(uint32_t index, OutputEvent event = OutputEvent::Fired);
    /// For an entity that is only on or off. Returns whether that changed.
    bool switch_over(Message message) const;
    /// Takes it out of the level.
    void remove(uint32_t index);
    /// Brings one of its children that is absent or dead into the level. False if there is none.
    bool make_child(uint32_t index) const;
    /// Whether the player has only now come into its Zone. Call it in each step for which they are
    /// there.
    [[nodiscard]] bool is_new_touch(uint32_t index) const;
    /// Puts one of its texts on the screen, if it has that many.
    void print(uint32_t index, uint32_t number = 0) const;
    /// Sets its emitters going.
    void emit(uint32_t index) const;

    /// Moves an entity's brush, carrying or pushing the player. If the player has no room to give
    /// way, nothing moves, the player takes its damage, and it returns false.
    bool move(uint32_t index, const OriginAngles& to);
    /// Puts it there at once, whatever is in the way.
    void jump(uint32_t index, const OriginAngles& to) const;

    /// Shows what moved in the last step at a part of its way.
    void show_between(float part) const;
    /// Before each step: every brush is back where it truly is.
    void settle();

    /// Plays one of an entity's short sounds, in place of its last.
    void strike(uint32_t index, uint32_t sound);
    /// Its start sound, and its running sound until stop_sounds().
    void start_sounds(uint32_t index);
    void stop_sounds(uint32_t index);

    LevelState& world;
    const GameEntities& game_entities;
    std::span<EntityState> states;
    Signals signals;
    Voices voices;
    Player& player;
    Random& random;
    PlayCounters& counters;
    ScreenState& screen;
    Globals& globals;
    std::optional<HostBody> body;

private:
    VoiceId play(uint32_t index, uint32_t sound);
    [[nodiscard]] std::optional<vec3> way_to_give(uint32_t brush, const Transform& from) const;

    EventLog& log_;
    PoolView<uint32_t> moved_;
};

}  // namespace leafcast
