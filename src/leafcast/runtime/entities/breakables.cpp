#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void receive(EntityStates& game, Breakable /*breakable*/, Message message) {
    game.fire(message.entity);
    game.remove(message.entity);
}

}  // namespace leafcast
