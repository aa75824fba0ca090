#include "leafcast/runtime/entities/entity_states.h"

#include "leafcast/runtime/entities/damage.h"

namespace leafcast {

EntityStates::EntityStates(LevelState& state, EventLog& log, std::span<Heard> heard)
    : world(state),
      game_entities(state.level().game_entities),
      states(state.tables().entities),
      signals(game_entities, state.tables()),
      voices(state.level(), state.tables().voices, state.tables().play[0].voices, heard),
      player(state.tables().player[0]),
      random(state.tables().random[0]),
      counters(state.tables().play[0]),
      screen(state.tables().screen[0]),
      globals(state.tables().globals[0]),
      log_(log),
      moved_(state.tables().moved, state.tables().play[0].moved) {}

uint32_t EntityStates::target_of(uint32_t index) const {
    return states[index].target != kNone ? states[index].target : traits(index).target;
}

uint32_t EntityStates::first_named(uint32_t name) const {
    for (const uint32_t index : game_entities.named(name)) {
        if (!states[index].gone) return index;
    }
    return kNone;
}

bool EntityStates::has_its_global(uint32_t index) const {
    const uint32_t key = traits(index).global_state;
    return key == 0 || globals.of(key) == GlobalState::On;
}

bool EntityStates::is_open(uint32_t index) const {
    const auto source = entity(index).as<MultiSource>();
    const std::span<const uint8_t> inputs =
        world.tables().inputs.subspan(source.inputs.first, source.inputs.count);
    return std::ranges::find(inputs, 0) == inputs.end() && has_its_global(index);
}

bool EntityStates::allows(const GameEntity& entity) const {
    return entity.master == kNone || is_open(entity.master);
}

void EntityStates::tell(GameEvent::Kind kind, uint32_t index, uint32_t text, int8_t track) const {
    log_.add({kind, track, index == kNone ? kNone : entity(index).number, signals.now(), text});
}

void EntityStates::fire(uint32_t index, OutputEvent event) {
    using enum GameEvent::Kind;
    tell(event == OutputEvent::Fired     ? Fired
         : event == OutputEvent::Leaving ? Leaving
                                         : Home,
         index);
    if (event == OutputEvent::Fired && !traits(index).prints_when_tried) print(index);
    signals.send(index, event, states[index].target);
}

bool EntityStates::switch_over(Message message) const {
    bool& on = states[message.entity].on;
    const bool was_on = std::exchange(on, switched(on, message.signal));
    return on != was_on;
}

void EntityStates::remove(uint32_t index) {
    tell(GameEvent::Kind::Removed, index);
    states[index].gone = true;
    if (traits(index).global_name != 0) globals.set(traits(index).global_name, GlobalState::Dead);
    voices.stop(states[index].running);
    if (entity(index).actor != kNone) world.actors()[entity(index).actor].visible = false;
    if (entity(index).brush == kNone) return;
    BrushEntity& brush = brush_of(index);
    brush.visible = brush.blocks = false;
    brush.contents = Contents::Empty;
}

bool EntityStates::make_child(uint32_t index) const {
    const Range children = traits(index).children;
    for (uint32_t child = children.first; child < children.end(); ++child) {
        if (is_living(*this, child)) continue;
        const GameEntity& record = entity(child);
        states[child] = {.place = {record.origin, traits(child).angles},
                         .health = traits(child).health};
        if (record.kind == EntityKind::Monster)
            world.tables().monsters[record.as<RowOf<Monster>>().row] = {};
        if (record.actor != kNone)
            (world.actors()[record.actor] = world.level().actors[record.actor]).visible = true;
        return true;
    }
    return false;
}

bool EntityStates::is_new_touch(uint32_t index) const {
    return std::exchange(states[index].ready, signals.now() + 2) <= signals.now();
}

void EntityStates::print(uint32_t index, uint32_t number) const {
    const Range texts = traits(index).texts;
    if (number >= texts.count) return;
    const uint32_t row = texts.first + number;
    screen.texts[game_entities.texts[row].channel] = {row, world.time()};
    tell(GameEvent::Kind::Printed, index, row);
}

void EntityStates::emit(uint32_t index) const {
    const Range emitters = traits(index).emitters;
    for (uint32_t row = emitters.first; row < emitters.end(); ++row)
        world.tables().emitters[row] = {game_entities.emitters[row].shots, signals.now()};
}

Box EntityStates::bounds_of(uint32_t index) const {
    if (entity(index).kind == EntityKind::Monster)
        return game_entities.monsters[entity(index).as<RowOf<Monster>>().row].body.moved(
            states[index].place.origin);
    if (entity(index).brush == kNone) return {entity(index).origin, entity(index).origin};
    const BrushEntity& brush = brush_of(index);
    return brush.placement.to_world(world.level().brush_models[brush.model].solid_bounds);
}

Box EntityStates::player_box() const {
    return (body ? body->box : box_of(player.hull(), world.level().settings->game))
        .moved(player.origin);
}

bool EntityStates::has_player_in(uint32_t index) const {
    const uint32_t brush = entity(index).brush;
    return body ? collision().overlaps(brush, player_box())
                : collision().overlaps(brush, player.hull(), player.origin);
}

/// Where the player goes when a brush has come from `from`; none if there is no room.
std::optional<vec3> EntityStates::way_to_give(uint32_t brush, const Transform& from) const {
    // Enough for rounding, and for a corner that turns into the box.
    constexpr float kSqueeze = 1;
    const Collision all = collision();
    if (body) return body_gives_way(player, *body, all, brush, from);
    const Hull hull = player.hull();
    if (player.ground != brush && !all.overlaps(brush, hull, player.origin)) return player.origin;
    const vec3 carried = all.brush(brush).placement.to_world(from.to_model(player.origin));
    Contacts ignored;
    const Motion pushed = slide(all.without(brush), hull,
                                {player.origin, (carried - player.origin) / kStep}, kStep, ignored);
    return all.room_near(hull, pushed.origin, kSqueeze);
}

bool EntityStates::move(uint32_t index, const OriginAngles& to) {
    EntityState& state = states[index];
    BrushEntity& brush = brush_of(index);
    const Transform from = brush.placement;
    brush.placement = to.placement();
    if (brush.blocks && !player.flying) {
        const std::optional<vec3> room = way_to_give(entity(index).brush, from);
        if (!room) {
            brush.placement = from;
            crush_player(*this, index);
            return false;
        }
        player.origin = *room;
        if (player.ground == entity(index).brush)
            player.turn(0, to.angles.y - state.place.angles.y);
    }
    if (!state.moved && moved_.has_room()) {
        state.moved = true;
        state.before = state.place;
        moved_.add(index);
    }
    state.place = to;
    if (Voice* voice = voices.find(state.running)) voice->origin = bounds_of(index).center();
    return true;
}

void EntityStates::jump(uint32_t index, const OriginAngles& to) const {
    states[index].place = states[index].before = to;
    brush_of(index).placement = to.placement();
}

void EntityStates::show_between(float part) const {
    for (const uint32_t index : moved_.used()) {
        brush_of(index).placement =
            states[index].place.toward(states[index].before, 1 - part).placement();
    }
}

void EntityStates::settle() {
    show_between(1);
    for (const uint32_t index : moved_.used()) states[index].moved = false;
    moved_.clear();
}

VoiceId EntityStates::play(uint32_t index, uint32_t sound) {
    const EntitySounds& sounds = entity(index).sounds;
    return voices.play({sound, bounds_of(index).center(), sounds.volume, 1, sounds.attenuation});
}

void EntityStates::strike(uint32_t index, uint32_t sound) {
    if (sound == kNone) return;
    voices.stop(states[index].struck);
    states[index].struck = play(index, sound);
}

void EntityStates::start_sounds(uint32_t index) {
    if (voices.find(states[index].running)) return;
    strike(index, entity(index).sounds.start);
    states[index].running = play(index, entity(index).sounds.running);
}

void EntityStates::stop_sounds(uint32_t index) {
    voices.stop(states[index].running);
    strike(index, entity(index).sounds.stop);
}

}  // namespace leafcast
