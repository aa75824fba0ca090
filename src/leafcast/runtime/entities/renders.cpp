#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void receive(EntityStates& game, Render render, Message message) {
    const RenderKeys given = game.game_entities.renders[message.entity];
    for (const uint32_t index : game.game_entities.named(render.target)) {
        RenderKeys& keys = game.world.tables().renders[index];
        if (render.gives_effect) keys.effect = given.effect;
        if (render.gives_amount) keys.amount = given.amount;
        if (render.gives_mode) keys.mode = given.mode;
        if (render.gives_color) keys.color = given.color;

        const GameEntity& target = game.entity(index);
        if (target.brush != kNone) game.brush_of(index).appearance = keys.on_a_brush();
        if (target.actor == kNone || target.kind == EntityKind::Beam) continue;
        Actor& actor = game.world.actors()[target.actor];
        const bool is_sprite =
            game.world.level().model_header(actor.model).settings.kind == ModelKind::Sprite;
        actor.appearance = is_sprite ? keys.on_a_sprite() : keys.on_a_model();
    }
}

}  // namespace leafcast
