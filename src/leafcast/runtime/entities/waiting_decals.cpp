#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void receive(EntityStates& game, Decal decal, Message message) {
    game.world.add_decal(decal.texture, game.entity(message.entity).origin);
    game.remove(message.entity);
}

}  // namespace leafcast
