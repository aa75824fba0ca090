#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void receive(EntityStates& game, Light light, Message message) {
    if (!game.switch_over(message)) return;
    const std::string_view pattern(game.game_entities.letters.data() + light.pattern.first,
                                   light.pattern.count);
    game.world.set_style(light.style, game.states[message.entity].on ? pattern : kStyleOff);
}

}  // namespace leafcast
