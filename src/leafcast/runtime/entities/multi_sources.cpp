#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

/// A sender flips its own input. With none, all are set.
void receive(EntityStates& game, MultiSource source, Message message) {
    for (uint32_t i = source.inputs.first; i < source.inputs.end(); ++i) {
        uint8_t& input = game.world.tables().inputs[i];
        if (message.sender == kNone) {
            input = 1;
        } else if (game.game_entities.inputs[i] == message.sender) {
            input = input == 0 ? 1 : 0;
        }
    }
    if (game.is_open(message.entity)) game.fire(message.entity);
}

}  // namespace leafcast
