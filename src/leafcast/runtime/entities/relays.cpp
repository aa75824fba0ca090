#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {
namespace {

void count_up(EntityStates& game, uint32_t index, uint32_t count) {
    const GameEntity& entity = game.entity(index);
    EntityState& state = game.states[index];
    if (!game.is_ready(index)) return;
    // Quake's counters say how many are left.
    if (++state.count < count) return game.print(index, std::min(count - state.count, 4U));
    state.count = 0;
    state.ready = game.signals.after(entity.wait);
    game.strike(index, entity.sounds.start);
    game.fire(index);
}

}  // namespace

void start_relays(EntityStates& game) {
    for (uint32_t i = 0; i < game.states.size(); ++i) {
        const GameEntity& entity = game.entity(i);
        if (entity.kind == EntityKind::Relay && entity.starts_on &&
            game.traits(i).global_state == 0)
            count_up(game, i, entity.as<Relay>().count);
    }
}

void receive(EntityStates& game, Relay relay, Message message) {
    count_up(game, message.entity, relay.count);
}

void receive(EntityStates& game, Trigger /*trigger*/, Message message) {
    if (message.sender == kNone) count_up(game, message.entity, 1);
}

bool enter(EntityStates& game, Relay relay, const Zone& zone) {
    if (dot(zone.vector, Transform::from(vec3(0), game.player.angles).forward) >= 0)
        count_up(game, zone.owner, relay.count);
    return false;
}

bool enter(EntityStates& game, Trigger /*trigger*/, const Zone& zone) {
    return enter(game, Relay{1}, zone);
}

void receive(EntityStates& game, Retarget retarget, Message /*message*/) {
    if (const uint32_t subject = game.first_named(retarget.subject); subject != kNone)
        game.states[subject].target = retarget.target;
}

void receive(EntityStates& game, Census /*census*/, Message message) {
    const bool is_inside = game.has_player_in(message.entity);
    game.fire(message.entity, is_inside ? OutputEvent::Fired : OutputEvent::Home);
}

}  // namespace leafcast
