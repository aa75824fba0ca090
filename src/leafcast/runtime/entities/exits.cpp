#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/runtime/entities/travel.h"

namespace leafcast {
namespace {

void leave_by(EntityStates& game, RowOf<Exit> exit, uint32_t index) {
    const Exit& record = game.game_entities.exits[exit.row];
    if (!game.player.vitals.is_alive() || game.counters.requests.exit == exit.row ||
        !is_in_transition(game, game.game_entities.text_of(record.landmark), game.player_box()))
        return;
    game.counters.requests.exit = exit.row;
    game.fire(index);
    game.tell(GameEvent::Kind::Exit, index);
}

}  // namespace

void receive(EntityStates& game, RowOf<Exit> exit, Message message) {
    leave_by(game, exit, message.entity);
}

/// A player who has arrived in one must step out of it first.
bool enter(EntityStates& game, RowOf<Exit> exit, const Zone& zone) {
    const Exit& record = game.game_entities.exits[exit.row];
    if (is_in_transition(game, game.game_entities.text_of(record.landmark), game.player_box()) &&
        game.is_new_touch(zone.owner))
        leave_by(game, exit, zone.owner);
    return false;
}

bool enter(EntityStates& game, Autosave /*autosave*/, const Zone& zone) {
    game.counters.requests.autosave = true;
    game.tell(GameEvent::Kind::Autosave, zone.owner);
    game.states[zone.owner].gone = true;
    return false;
}

void receive(EntityStates& game, Ending /*ending*/, Message message) {
    game.tell(GameEvent::Kind::Ended, message.entity);
    game.states[message.entity].gone = true;
}

bool enter(EntityStates& game, Ending ending, const Zone& zone) {
    receive(game, ending, {zone.owner, Signal::Toggle, kNone});
    return false;
}

}  // namespace leafcast
