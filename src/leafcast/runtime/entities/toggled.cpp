#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void receive(EntityStates& game, Toggled toggled, Message message) {
    if (!game.switch_over(message)) return;
    const bool on = game.states[message.entity].on;
    if (const uint32_t actor = game.entity(message.entity).actor; actor != kNone) {
        Actor& sprite = game.world.actors()[actor];
        sprite.visible = on;
        sprite.playback.start_frame = -game.world.time() * sprite.playback.rate;
    } else {
        BrushEntity& wall = game.brush_of(message.entity);
        wall.blocks = on;
        wall.visible = on && toggled.brush_is_seen != 0;
    }
}

}  // namespace leafcast
