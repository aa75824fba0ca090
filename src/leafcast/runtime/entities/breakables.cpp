#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/runtime/entities/damage.h"

namespace leafcast {

bool gives_way(const EntityStates& game, uint32_t index, vec3 thrust) {
    constexpr float kSpeedForAPoint = 100;
    const GameEntity& entity = game.entity(index);
    const auto breakable = entity.as<Breakable>();
    return (!breakable.by_impact && !breakable.by_weight) ||
           (breakable.by_weight && game.player.ground == entity.brush) ||
           (breakable.by_impact && length(thrust) >= kSpeedForAPoint * game.states[index].health);
}

void receive(EntityStates& game, Breakable /*breakable*/, Message message) {
    shatter(game, message.entity);
}

}  // namespace leafcast
