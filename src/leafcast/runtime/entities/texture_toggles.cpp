#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void receive(EntityStates& game, TextureToggle /*toggle*/, Message message) {
    if (!game.switch_over(message)) return;
    const bool on = game.states[message.entity].on;
    game.brush_of(message.entity).toggled = on;
    game.fire(message.entity, on ? OutputEvent::Fired : OutputEvent::Home);
}

}  // namespace leafcast
