#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void receive(EntityStates& game, Foreign /*foreign*/, Message message) {
    game.tell(GameEvent::Kind::Signalled, message.entity);
}

bool enter(EntityStates& game, Foreign /*foreign*/, const Zone& zone) {
    if (game.is_new_touch(zone.owner)) game.tell(GameEvent::Kind::Touched, zone.owner);
    return false;
}

}  // namespace leafcast
