#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {
namespace {

/// Runs the brushes that follow waypoints. Indices are those of GameEntities::trains.
class Trains {
public:
    explicit Trains(EntityStates& game) : game_(game), states_(game.world.tables().trains) {}

    void start_all();
    void step();
    void receive(uint32_t index, Signal signal);

private:
    [[nodiscard]] const Train& train(uint32_t index) const {
        return game_.game_entities.trains[index];
    }
    [[nodiscard]] const Waypoint& waypoint(uint32_t index) const {
        return game_.game_entities.waypoints[index];
    }
    [[nodiscard]] uint32_t way_on_from(uint32_t from) const;
    [[nodiscard]] vec3 place_at(const Train& record, uint32_t at) const;
    [[nodiscard]] vec3 steered(const Train& record, const OriginAngles& now, uint32_t goal) const;
    void set_rolling(uint32_t index, bool rolling);
    void travel(uint32_t index);
    void reach_goal(uint32_t index);

    EntityStates& game_;
    std::span<TrainState> states_;
};

void Trains::start_all() {
    for (uint32_t i = 0; i < states_.size(); ++i) {
        states_[i] = {train(i).waypoint, kNone, train(i).start_speed, false};
        game_.states[train(i).owner].place = train(i).start;
    }
}

uint32_t Trains::way_on_from(uint32_t from) const {
    const auto is_off = [&](uint32_t at) { return !game_.states[waypoint(at).owner].on; };
    const Waypoint& here = waypoint(from);
    const uint32_t next = here.branch != kNone && is_off(from) ? here.branch : here.next;
    return next == kNone || (waypoint(next).branch == kNone && is_off(next)) ? kNone : next;
}

vec3 Trains::place_at(const Train& record, uint32_t at) const {
    const auto origin = [&](uint32_t index) { return game_.entity(waypoint(index).owner).origin; };
    return record.start.origin + (origin(at) - origin(record.waypoint));
}

/// A little of the way round to the path ahead.
vec3 Trains::steered(const Train& record, const OriginAngles& now, uint32_t goal) const {
    constexpr float kTurnRate = 10;  // of what is left, a second
    constexpr int kMostWaypoints = 16;
    vec3 ahead = now.origin;
    float left = record.look_ahead;
    for (int i = 0; i < kMostWaypoints && goal != kNone && left > 0; ++i) {
        const vec3 way = place_at(record, goal) - ahead;
        ahead += way * (left / std::max(length(way), left));
        left -= length(way);
        goal = way_on_from(goal);
    }
    const vec3 way = ahead - now.origin;
    if (length(vec2(way)) < 1) return now.angles;
    const float pitch = record.pitches ? std::atan2(way.z, length(vec2(way))) : 0;
    const vec3 wanted = degrees(vec3(pitch, std::atan2(-way.y, -way.x), 0));
    return now.angles + shortest_turn(wanted - now.angles) * (kTurnRate * kStep);
}

void Trains::set_rolling(uint32_t index, bool rolling) {
    if (states_[index].rolling == rolling) return;
    states_[index].rolling = rolling;
    rolling ? game_.start_sounds(train(index).owner) : game_.stop_sounds(train(index).owner);
}

void Trains::receive(uint32_t index, Signal signal) {
    EntityState& state = game_.states[train(index).owner];
    if (switched(state.on, signal) == state.on || (state.on && train(index).unstoppable)) return;
    state.on = !state.on;
    state.ready = 0;
    // One on rails starts afresh. The others keep the speed that their path last gave them.
    if (train(index).look_ahead > 0) states_[index].speed = train(index).speed;
}

void Trains::reach_goal(uint32_t index) {
    TrainState& state = states_[index];
    EntityState& entity = game_.states[train(index).owner];
    state.last = state.goal;
    state.goal = kNone;
    const Waypoint& here = waypoint(state.last);
    if (game_.is_ready(here.owner)) {
        game_.fire(here.owner);
        game_.states[here.owner].ready = game_.signals.after(game_.entity(here.owner).wait);
    }
    entity.on = here.wait != kForever;
    entity.ready = game_.signals.after(here.wait);
}

void Trains::travel(uint32_t index) {
    const Train& record = train(index);
    TrainState& state = states_[index];
    EntityState& entity = game_.states[record.owner];
    if (state.goal == kNone) {
        state.goal = way_on_from(state.last);
        if (waypoint(state.last).speed > 0 && !game_.entity(record.owner).by_hand)
            state.speed = waypoint(state.last).speed;
    }
    if (state.goal == kNone) {
        entity.on = false;
        return game_.fire(waypoint(state.last).owner, OutputEvent::Home);
    }
    OriginAngles next{place_at(record, state.goal), entity.place.angles};
    if (waypoint(state.goal).jumps) {
        game_.jump(record.owner, next);
        return reach_goal(index);
    }
    set_rolling(index, true);
    const float left = distance(next.origin, entity.place.origin);
    const bool arrives = left <= state.speed * kStep;
    if (!arrives) next = entity.place.toward(next, state.speed * kStep / left);
    if (record.look_ahead > 0) next.angles = steered(record, next, state.goal);
    if (game_.move(record.owner, next) && arrives) reach_goal(index);
}

void Trains::step() {
    for (uint32_t i = 0; i < states_.size(); ++i) {
        const EntityState& entity = game_.states[train(i).owner];
        if (entity.gone) continue;
        const bool goes = entity.on && game_.is_ready(train(i).owner);
        goes ? travel(i) : set_rolling(i, false);
    }
}

}  // namespace

void start_trains(EntityStates& game) {
    Trains(game).start_all();
}

void step_trains(EntityStates& game) {
    Trains(game).step();
}

void receive(EntityStates& game, RowOf<Train> train, Message message) {
    Trains(game).receive(train.row, message.signal);
}

void receive(EntityStates& game, RowOf<Waypoint> /*waypoint*/, Message message) {
    game.switch_over(message);
}

}  // namespace leafcast
