#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/runtime/entities/damage.h"
#include "leafcast/runtime/entities/monsters.h"

namespace leafcast {
namespace {

void hurt_or_heal(const EntityStates& game, Hurt hurt, uint32_t index) {
    hurt.amount < 0 ? void(heal_player(game, -hurt.amount)) : hurt_player(game, hurt.amount, index);
}

}  // namespace

void receive(EntityStates& game, Hurt hurt, Message message) {
    if (game.entity(message.entity).brush == kNone) {
        hurt_or_heal(game, hurt, message.entity);
        return game.fire(message.entity);
    }
    if (game.switch_over(message)) sense_standing_monsters(game, message.entity);
}

bool enter(EntityStates& game, Hurt hurt, const Zone& zone) {
    EntityState& state = game.states[zone.owner];
    if (!state.on || !game.is_ready(zone.owner)) return false;
    state.ready = game.signals.after(game.entity(zone.owner).wait);
    hurt_or_heal(game, hurt, zone.owner);
    const bool has_fired = std::exchange(state.count, 1) != 0;
    if (game.entity(zone.owner).outputs.count > 0 && !(hurt.fires_once && has_fired))
        game.fire(zone.owner);
    return false;
}

}  // namespace leafcast
