#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {
namespace {

void launch(EntityStates& game, const Zone& zone, vec3 velocity) {
    if (!game.states[zone.owner].on) return;
    game.player.velocity = velocity;
    if (game.entity(zone.owner).wait == kForever) game.remove(zone.owner);
}

}  // namespace

void receive(EntityStates& game, Push /*push*/, Message message) {
    game.switch_over(message);
}

void receive(EntityStates& game, PushSet /*push*/, Message message) {
    game.switch_over(message);
}

void receive(EntityStates& game, PushOnce /*push*/, Message message) {
    game.switch_over(message);
}

bool enter(EntityStates& game, Push /*push*/, const Zone& zone) {
    if (game.states[zone.owner].on) game.player.current += zone.vector;
    return false;
}

bool enter(EntityStates& game, PushSet /*push*/, const Zone& zone) {
    launch(game, zone, zone.vector);
    return false;
}

bool enter(EntityStates& game, PushOnce /*push*/, const Zone& zone) {
    launch(game, zone, zone.vector + game.player.velocity);
    return false;
}

bool enter(EntityStates& game, Gravity gravity, const Zone& /*zone*/) {
    game.player.gravity = gravity.share;
    return false;
}

bool enter(EntityStates& game, Friction friction, const Zone& /*zone*/) {
    game.player.friction = friction.share;
    return false;
}

}  // namespace leafcast
