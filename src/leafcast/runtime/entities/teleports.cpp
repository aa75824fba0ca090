#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/runtime/entities/emitters.h"
#include "leafcast/runtime/entities/monsters.h"

namespace leafcast {

void receive(EntityStates& game, Teleport /*teleport*/, Message message) {
    constexpr float kCueLasts = 0.2F;
    game.states[message.entity].ready = game.signals.after(kCueLasts);
    sense_standing_monsters(game, message.entity);
}

bool enter(EntityStates& game, Teleport /*teleport*/, const Zone& zone) {
    constexpr float kFogAhead = 32;
    if (zone.on_cue && game.is_ready(zone.owner)) return false;
    OriginAngles feet{zone.vector, zone.angles};
    if (const uint32_t name = game.states[zone.owner].target; name != kNone) {
        const uint32_t other = game.first_named(name);
        if (other == kNone) return false;
        feet = {game.entity(other).origin + vec3(0, 0, 1), {vec2(game.traits(other).angles), 0}};
    }
    Player& player = game.player;
    const vec3 ahead = feet.placement().forward;
    splash(game, zone.owner, player.origin);
    player.origin = feet.origin + vec3(0, 0, player.origin.z - game.player_box().min.z);
    player.angles = feet.angles;
    player.velocity = ahead * zone.speed;
    player.current = player.lent = vec3(0);
    player.ground = kNone;
    splash(game, zone.owner, player.origin + ahead * kFogAhead);
    game.tell(GameEvent::Kind::Teleported, zone.owner);
    if (game.is_quake() && game.entity(zone.owner).outputs.count > 0) game.fire(zone.owner);
    return true;
}

}  // namespace leafcast
