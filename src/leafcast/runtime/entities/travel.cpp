#include "leafcast/runtime/entities/travel.h"

#include "leafcast/runtime/entities/logic.h"
#include "leafcast/runtime/entities/movers.h"

namespace leafcast {
namespace {

bool is_waymark(const GameEntity& entity, Waymark::Role role) {
    return entity.kind == EntityKind::Waymark && entity.as<Waymark>().role == role;
}

std::optional<vec3> landmark_in(const EntityStates& game, std::string_view name) {
    for (const uint32_t index : game.game_entities.named(name_in(game, name))) {
        if (is_waymark(game.entity(index), Waymark::Role::Landmark))
            return game.entity(index).origin;
    }
    return std::nullopt;
}

/// Quake takes the keys and powers, and holds health between a half and the whole.
Vitals kept_in_quake(const Vitals& vitals) {
    return {.health = std::clamp(vitals.health, Vitals::kFull / 2, Vitals::kFull),
            .armor = vitals.armor,
            .armor_share = vitals.armor_share,
            .carried = static_cast<uint8_t>(vitals.carried & Carried::kRunes)};
}

Traveller::Luggage pack(const EntityStates& game, uint32_t index, vec3 landmark) {
    const GameEntity& entity = game.entity(index);
    const EntityState& state = game.states[index];
    const uint32_t now = game.signals.now();
    return {
        game.traits(index).global_name,
        {game.bounds_of(index).center() - landmark, state.place.angles},
        state.ready == kNone ? kNone : std::max(state.ready, now) - now,
        state.health,
        entity.kind == EntityKind::Door ? door_to_go(game, entity.as<RowOf<Door>>()) : DoorState(),
        entity.kind == EntityKind::Train ? train_to_go(game, entity.as<RowOf<Train>>())
                                         : TrainState(),
        entity.kind,
        state.on};
}

void take_over(EntityStates& game, uint32_t index, const Traveller::Luggage& luggage,
               vec3 landmark) {
    const GameEntity& entity = game.entity(index);
    EntityState& state = game.states[index];
    if (state.health > 0 && luggage.health > 0) state.health = luggage.health;
    if (entity.kind == EntityKind::Toggled || entity.kind == EntityKind::TextureToggle ||
        entity.kind == EntityKind::Rotor) {
        if (state.on != luggage.on) signal_entity(game, {index, Signal::Toggle, kNone});
        return;
    }
    const bool roams = entity.kind == EntityKind::Train || entity.kind == EntityKind::Pushable;
    if (entity.kind != EntityKind::Door && !roams) return;
    state.on = luggage.on;
    state.ready = luggage.wait == kNone ? kNone : game.signals.now() + luggage.wait;
    if (!roams) return resume_door(game, entity.as<RowOf<Door>>(), luggage.door);
    game.jump(index, {state.place.origin, luggage.middle.angles});
    game.jump(index, {state.place.origin + landmark + luggage.middle.origin -
                          game.bounds_of(index).center(),
                      luggage.middle.angles});
    if (entity.kind == EntityKind::Train)
        resume_train(game, entity.as<RowOf<Train>>(), luggage.train);
}

void set_gate(const EntityStates& game, uint32_t index, uint8_t carried) {
    const auto gate = game.entity(index).as<RuneGate>();
    const int brought = carried & gate.runes;
    BrushEntity& brush = game.brush_of(index);
    brush.visible = brush.blocks = gate.opens ? brought != gate.runes : brought != 0;
}

}  // namespace

uint32_t name_in(const EntityStates& game, std::string_view name) {
    for (const uint32_t index : game.game_entities.by_name) {
        const GameEntity& entity = game.entity(index);
        if (!name.empty() && game.world.level().value_of(entity.number, "targetname") == name)
            return entity.name;
    }
    return kNone;
}

bool is_in_transition(const EntityStates& game, std::string_view landmark, const Box& box) {
    bool has_volumes = false;
    for (const uint32_t index : game.game_entities.named(name_in(game, landmark))) {
        if (!is_waymark(game.entity(index), Waymark::Role::Transition)) continue;
        // The game's boxes are each a unit larger than what they hold.
        if (game.bounds_of(index).grown(2).overlaps(box)) return true;
        has_volumes = true;
    }
    return !has_volumes;
}

Traveller depart(const EntityStates& game, std::string_view landmark) {
    Traveller traveller;
    traveller.player = game.player;
    traveller.globals = game.globals;
    if (game.is_quake()) traveller.player.vitals = kept_in_quake(game.player.vitals);
    const std::optional<vec3> origin = landmark_in(game, landmark);
    if (!origin) return traveller;
    traveller.landmark = ShortName(landmark);
    traveller.player.origin -= *origin;
    for (uint32_t index = 0;
         index < game.states.size() && traveller.luggage_count < Traveller::kMostLuggage; ++index) {
        if (game.traits(index).global_name != 0 && !game.states[index].gone &&
            is_in_transition(game, landmark, game.bounds_of(index)))
            traveller.luggage[traveller.luggage_count++] = pack(game, index, *origin);
    }
    return traveller;
}

std::optional<vec3> unpack(EntityStates& game, const Traveller& traveller) {
    constexpr uint32_t kStepsToSettle = 3;
    const std::optional<vec3> landmark = landmark_in(game, traveller.landmark.view());
    game.globals = traveller.globals;
    game.counters.greeting = name_in(game, traveller.greeting.view());
    game.counters.greets_at = game.signals.after(traveller.delay);
    for (uint32_t index = 0; index < game.states.size(); ++index) {
        const GameEntity& entity = game.entity(index);
        if (game.states[index].gone) continue;
        if (entity.kind == EntityKind::Exit)
            game.states[index].ready = game.signals.now() + kStepsToSettle;
        if (entity.kind == EntityKind::RuneGate)
            set_gate(game, index, traveller.player.vitals.carried);
        const uint32_t name = game.traits(index).global_name;
        if (name == 0) continue;
        if (game.globals.of(name) == GlobalState::Dead) game.remove(index);
        for (const Traveller::Luggage& luggage :
             std::span(traveller.luggage).first(traveller.luggage_count)) {
            if (landmark && luggage.global_name == name && luggage.kind == entity.kind &&
                !game.states[index].gone)
                take_over(game, index, luggage, *landmark);
        }
    }
    return landmark;
}

std::optional<Camera> second_start(const EntityStates& game) {
    if ((game.player.vitals.carried & Carried::kRunes) == 0) return std::nullopt;
    for (uint32_t index = 0; index < game.states.size(); ++index) {
        if (is_waymark(game.entity(index), Waymark::Role::SecondStart))
            return Camera{game.entity(index).origin + vec3(0, 0, standing_eye_height(Game::Quake)),
                          game.traits(index).angles};
    }
    return std::nullopt;
}

}  // namespace leafcast
