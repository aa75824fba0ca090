#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void receive(EntityStates& game, Conveyor /*conveyor*/, Message message) {
    if (!game.switch_over(message)) return;
    BrushEntity& brush = game.brush_of(message.entity);
    brush.conveyor_velocity = -brush.conveyor_velocity;
    brush.scroll_speed = -brush.scroll_speed;
}

}  // namespace leafcast
