#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/core/limits.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {

void receive(EntityStates& game, RowOf<Fade> fade, Message message) {
    game.screen.fade = {fade.row, game.world.time()};
    if (const float wait = game.game_entities.fades[fade.row].restarts_after; wait != kForever)
        game.counters.restarts_at = game.signals.after(wait);
    game.fire(message.entity);
}

void receive(EntityStates& game, RowOf<Shake> shake, Message message) {
    const float radius = game.game_entities.shakes[shake.row].radius;
    if (game.player.ground != kNone &&
        (radius <= 0 || distance(game.entity(message.entity).origin, game.player.origin) < radius))
        game.screen.shake = {shake.row, game.world.time()};
}

/// The nearest that is in sight wins, and the last one stays when there is none.
void step_rooms(EntityStates& game) {
    constexpr uint32_t kStepsARound = 30;
    ScreenState& screen = game.screen;
    const vec3 ear = game.player.eye();
    for (uint32_t row = game.signals.now() % kStepsARound; row < game.game_entities.rooms.size();
         row += kStepsARound) {
        const Room& room = game.game_entities.rooms[row];
        const float range = distance(room.origin, ear);
        if (row != screen.room && screen.room != kNone && range >= screen.room_range) continue;
        const bool reaches =
            range <= room.radius && !trace(game.world.level(), room.origin, ear).stopped();
        if (reaches) screen.room = row;
        if (row == screen.room) screen.room_range = reaches ? range : limits::kCoordinate;
    }
}

}  // namespace leafcast
