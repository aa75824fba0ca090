#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {
namespace {

/// Its state holds how far it is from its first value, which may wrap.
void set_count(EntityStates& game, uint32_t index, Counter counter, uint32_t from_first) {
    EntityState& state = game.states[index];
    if (!game.is_ready(index)) return;
    state.count = from_first;
    if (static_cast<uint32_t>(counter.first) + from_first != static_cast<uint32_t>(counter.limit))
        return;
    if (counter.resets) state.count = 0;
    state.ready = game.signals.after(game.entity(index).wait);
    game.fire(index);
}

}  // namespace

void receive(EntityStates& game, Counter counter, Message message) {
    const uint32_t count = game.states[message.entity].count;
    set_count(game, message.entity, counter, message.signal == Signal::Off ? count - 1 : count + 1);
}

void receive(EntityStates& game, CounterSet set, Message message) {
    if (!game.is_ready(message.entity)) return;
    game.states[message.entity].ready = game.signals.after(game.entity(message.entity).wait);
    game.fire(message.entity);
    for (const uint32_t index : game.game_entities.named(game.target_of(message.entity))) {
        const GameEntity& entity = game.entity(index);
        if (entity.kind != EntityKind::Counter || game.states[index].gone || !game.allows(entity))
            continue;
        const auto counter = entity.as<Counter>();
        set_count(game, index, counter,
                  static_cast<uint32_t>(set.value) - static_cast<uint32_t>(counter.first));
    }
}

}  // namespace leafcast
