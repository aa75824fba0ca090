#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {

void receive(EntityStates& game, Teleport /*teleport*/, Message message) {
    constexpr float kCueLasts = 0.2F;
    game.states[message.entity].ready = game.signals.after(kCueLasts);
}

bool enter(EntityStates& game, Teleport /*teleport*/, const Zone& zone) {
    if (zone.on_cue && game.is_ready(zone.owner)) return false;
    Player& player = game.player;
    player.origin = zone.vector + vec3(0, 0, player.origin.z - game.player_box().min.z);
    player.angles = zone.angles;
    player.velocity = Transform::from(vec3(0), zone.angles).forward * zone.speed;
    player.current = player.lent = vec3(0);
    player.ground = kNone;
    game.tell(GameEvent::Kind::Teleported, zone.owner);
    return true;
}

}  // namespace leafcast
