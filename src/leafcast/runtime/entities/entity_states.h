// What entities of every kind share as they run: their state, their brushes and their sounds.
#pragma once

#include "leafcast/runtime/entities/signals.h"
#include "leafcast/runtime/events.h"
#include "leafcast/runtime/physics/host_body.h"

namespace leafcast {

/// The running level as the entities' behaviours see it. An `index` here is in GameEntities::all,
/// and is not the entity's number in the map.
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
    /// Whether an entity's wait is over.
    [[nodiscard]] bool is_ready(uint32_t index) const {
        return states[index].ready <= signals.now();
    }
    /// An entity's world-space bounds. They are only its origin if it has no brush and is not a
    /// monster.
    [[nodiscard]] Box bounds_of(uint32_t index) const;
    [[nodiscard]] Box player_box() const;
    /// Whether the player overlaps an entity, which must have a brush.
    [[nodiscard]] bool has_player_in(uint32_t index) const;

    /// The name that an entity currently targets.
    [[nodiscard]] uint32_t target_of(uint32_t index) const;
    /// The first entity of a name that is still in the level, or kNone.
    [[nodiscard]] uint32_t first_named(uint32_t name) const;
    /// True for each `number` once in every `steps` steps, to spread work over time.
    [[nodiscard]] bool is_turn_of(uint32_t number, uint32_t steps) const {
        return (signals.now() + number) % steps == 0;
    }

    /// Whether an entity has no master, or one that is open.
    [[nodiscard]] bool allows(const GameEntity& entity) const;
    /// Whether a MultiSource has all its inputs on, and its global state too.
    [[nodiscard]] bool is_open(uint32_t index) const;
    /// Whether an entity needs no global state, or needs one that is on.
    [[nodiscard]] bool has_its_global(uint32_t index) const;

    /// Adds an event for the host. `index` may be kNone.
    void tell(GameEvent::Kind kind, uint32_t index, uint32_t text = kNone, int8_t track = 0) const;
    /// Sends an entity's outputs for that event.
    void fire(uint32_t index, OutputEvent event = OutputEvent::Fired);
    /// Applies a signal to an entity that is only on or off. Returns whether that changed.
    bool switch_over(Message message) const;
    /// Takes an entity out of the level.
    void remove(uint32_t index);
    /// Spawns one of an entity's children that is absent or dead. Returns false if there is none.
    bool make_child(uint32_t index) const;
    /// Whether the player has just entered an entity's Zone. Call it in every step that the player
    /// spends there.
    [[nodiscard]] bool is_new_touch(uint32_t index) const;
    /// Puts an entity's text of that number on the screen, if it has one.
    void print(uint32_t index, uint32_t number = 0) const;
    /// Starts an entity's emitters.
    void emit(uint32_t index) const;

    /// Moves an entity's brush, carrying or pushing the player. If the player has no room to give
    /// way, nothing moves, the player takes its damage, and it returns false.
    bool move(uint32_t index, const OriginAngles& to);
    /// Places an entity's brush at once, whatever is in the way.
    void jump(uint32_t index, const OriginAngles& to) const;

    /// Places the brushes that moved in the last step at a share of that move, from 0 to 1, for
    /// drawing.
    void show_between(float part) const;
    /// Undoes show_between(), and forgets what has moved. Call it before each step.
    void settle();

    /// Plays one of an entity's short sounds, in place of its last.
    void strike(uint32_t index, uint32_t sound);
    /// Plays an entity's start sound, and its running sound until stop_sounds().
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
