#include "leafcast/runtime/entities/behaviours.h"

#include "leafcast/runtime/entities/movers.h"

namespace leafcast {
namespace {

void open_track(const EntityStates& game, uint32_t waypoint, bool is_open) {
    if (waypoint != kNone) game.states[game.game_entities.waypoints[waypoint].owner].on = is_open;
}

/// A plain one closes the track that it is not at. An automatic one closes the way on from the
/// track that it will not go to.
void set_tracks(const EntityStates& game, const TrackChange& change,
                const TrackChangeState& state) {
    for (const bool top : {false, true}) {
        const uint32_t waypoint = change.waypoints[top ? 1 : 0];
        if (change.is_automatic) {
            open_track(game, next_waypoint(game, waypoint), state.wants_top == top);
        } else {
            open_track(game, waypoint, !state.moves && state.is_up == top);
        }
    }
}

enum class TrainIs { Clear, Aboard, InTheWay };

TrainIs where_train_is(const EntityStates& game, const TrackChange& change, bool at_top) {
    constexpr float kClearance = 150;
    const Train& train = game.game_entities.trains[change.train];
    const TrainState& state = game.world.tables().trains[change.train];
    const uint32_t here = change.waypoints[at_top ? 1 : 0];
    if (state.last != here && next_waypoint(game, state.last) != here &&
        next_waypoint(game, here) != state.last)
        return TrainIs::Clear;
    const float range =
        length(vec2(game.states[train.owner].place.origin - change.places[0].origin));
    if (game.states[train.owner].on) return TrainIs::InTheWay;
    return range < train.look_ahead                ? TrainIs::Aboard
           : range > train.look_ahead + kClearance ? TrainIs::Clear
                                                   : TrainIs::InTheWay;
}

void move_change(EntityStates& game, const TrackChange& change, TrackChangeState& state) {
    const float part =
        std::clamp(state.part + (state.is_up ? kStep : -kStep) / change.seconds, 0.0F, 1.0F);
    const OriginAngles from = game.states[change.owner].place;
    const OriginAngles to = change.places[0].toward(change.places[1], part);
    const uint32_t train = game.game_entities.trains[change.train].owner;
    const OriginAngles rider = game.states[train].place;
    if (state.carries &&
        !game.move(train, {to.placement().to_world(from.placement().to_model(rider.origin)),
                           rider.angles + to.angles - from.angles}))
        return;
    if (!game.move(change.owner, to)) {
        if (state.carries) game.move(train, rider);
        return;
    }
    state.part = part;
    if (part != (state.is_up ? 1.0F : 0.0F)) return;
    state.moves = false;
    game.stop_sounds(change.owner);
    set_tracks(game, change, state);
    if (!state.carries) return;
    TrainState& riding = game.world.tables().trains[change.train];
    riding.last = change.waypoints[state.is_up ? 1 : 0];
    riding.goal = kNone;
    if (change.is_automatic)
        receive(game, RowOf<Train>{change.train}, {train, Signal::On, change.owner});
}

}  // namespace

void start_track_changes(EntityStates& game) {
    for (uint32_t i = 0; i < game.game_entities.track_changes.size(); ++i) {
        const TrackChange& change = game.game_entities.track_changes[i];
        if (change.train == kNone) continue;
        const bool top = change.starts_at_top;
        game.states[change.owner].place = change.places[top ? 1 : 0];
        set_tracks(game, change,
                   game.world.tables().track_changes[i] = {top ? 1.0F : 0, top, !top});
    }
}

void step_track_changes(EntityStates& game) {
    for (uint32_t i = 0; i < game.game_entities.track_changes.size(); ++i) {
        TrackChangeState& state = game.world.tables().track_changes[i];
        const TrackChange& change = game.game_entities.track_changes[i];
        if (state.moves && change.train != kNone) move_change(game, change, state);
    }
}

void receive(EntityStates& game, RowOf<TrackChange> change, Message message) {
    const TrackChange& record = game.game_entities.track_changes[change.row];
    TrackChangeState& state = game.world.tables().track_changes[change.row];
    if (state.moves || record.train == kNone) return;
    const TrainIs train = where_train_is(game, record, state.is_up);
    const bool is_from_train =
        message.sender != kNone && game.entity(message.sender).kind == EntityKind::Waypoint;
    if (record.is_automatic && !is_from_train) {
        state.wants_top = !switched(!state.wants_top, message.signal);
    } else if (record.is_automatic ? train == TrainIs::Aboard && state.is_up != state.wants_top
                                   : train != TrainIs::InTheWay) {
        state.is_up = !state.is_up;
        state.moves = true;
        state.carries = train == TrainIs::Aboard;
        game.start_sounds(record.owner);
    }
    set_tracks(game, record, state);
}

}  // namespace leafcast
