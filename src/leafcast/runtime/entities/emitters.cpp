#include "leafcast/runtime/entities/emitters.h"

#include "leafcast/runtime/entities/behaviours.h"
#include "leafcast/runtime/entities/damage.h"

namespace leafcast {
namespace {

/// Fires one shot of an emitter. A burst of particles replaces the burst that ends first.
void shoot(EntityStates& game, uint32_t row, vec3 shift) {
    const Emitter& emitter = game.game_entities.emitters[row];
    const float now = game.world.time();
    if (emitter.sound != kNone)
        game.voices.play(
            {emitter.sound, emitter.space.center() + shift, 1, 1, game.is_quake() ? 1 : 0.8F});
    if (emitter.style != Emitter::Style::Pieces) {
        *std::ranges::min_element(game.world.tables().bursts, {}, &Burst::until) = {
            row, game.random.next(), shift, now, now + emitter.life};
        return;
    }
    for (uint32_t piece = 0; piece < std::min(emitter.count, emitter.pieces.count); ++piece)
        throw_piece(game, row, shift);
}

/// How far an entity's brush has come since the level started.
vec3 shift_of(const EntityStates& game, uint32_t index) {
    const uint32_t brush = game.entity(index).brush;
    return brush == kNone ? vec3(0)
                          : game.brush_of(index).placement.origin -
                                game.world.level().brushes[brush].placement.origin;
}

void set_running(const EntityStates& game, uint32_t index, float wait) {
    const Range emitters = game.traits(index).emitters;
    for (uint32_t row = emitters.first; row < emitters.end(); ++row)
        game.world.tables().emitters[row] = {
            game.states[index].on ? game.game_entities.emitters[row].shots : 0,
            game.signals.after(wait)};
}

}  // namespace

void splash(EntityStates& game, uint32_t index, vec3 point) {
    const Range emitters = game.traits(index).emitters;
    for (uint32_t row = emitters.first; row < emitters.end(); ++row)
        shoot(game, row, point - game.game_entities.emitters[row].space.center());
}

void start_emitters(EntityStates& game) {
    for (uint32_t index = 0; index < game.states.size(); ++index) {
        const GameEntity& entity = game.entity(index);
        if (entity.kind != EntityKind::Effect || !entity.starts_on) continue;
        const auto effect = entity.as<Effect>();
        set_running(game, index, game.random.between(effect.least_wait, effect.most_wait));
    }
}

void step_emitters(EntityStates& game) {
    const std::span<EmitterState> states = game.world.tables().emitters;
    const uint32_t now = game.signals.now();
    for (uint32_t row = 0; row < states.size(); ++row) {
        EmitterState& state = states[row];
        if (state.shots == 0 || state.due > now) continue;
        const Emitter& emitter = game.game_entities.emitters[row];
        if (state.shots == Emitter::kEndless && game.states[emitter.owner].gone) continue;
        if (state.shots != Emitter::kEndless) --state.shots;
        state.due =
            game.signals.after(game.random.between(emitter.least_pause, emitter.most_pause));
        const vec3 shift = shift_of(game, emitter.owner);
        shoot(game, row, shift);
        if (emitter.damage > 0)
            damage_round(game, emitter.space.center() + shift, emitter.damage, emitter.owner);
    }
}

void receive(EntityStates& game, Effect effect, Message message) {
    const Range emitters = game.traits(message.entity).emitters;
    if (emitters.count > 0 &&
        game.game_entities.emitters[emitters.first].shots == Emitter::kEndless) {
        if (game.switch_over(message)) set_running(game, message.entity, 0.1F);
        return;
    }
    game.emit(message.entity);
    game.tell(GameEvent::Kind::Fired, message.entity);
    game.states[message.entity].gone = !effect.repeats;
}

}  // namespace leafcast
