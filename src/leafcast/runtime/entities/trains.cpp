#include "leafcast/runtime/entities/behaviours.h"
#include "leafcast/runtime/entities/movers.h"

namespace leafcast {
namespace {

/// The first waypoint of a name, or kNone.
uint32_t waypoint_named(const EntityStates& game, uint32_t name) {
    const uint32_t index = game.first_named(name);
    return index != kNone && game.entity(index).kind == EntityKind::Waypoint
               ? game.entity(index).as<RowOf<Waypoint>>().row
               : kNone;
}

WayBack way_back_of(const EntityStates& game, uint32_t waypoint) {
    return game.game_entities.ways_back.empty() ? WayBack()
                                                : game.game_entities.ways_back[waypoint];
}

uint32_t key_of_waypoint(const EntityStates& game, uint32_t waypoint) {
    if (waypoint == kNone) return 0;
    return global_key(game.world.level().value_of(
        game.entity(game.game_entities.waypoints[waypoint].owner).number, "targetname"));
}

/// Runs the brushes that follow waypoints. Indices are those of GameEntities::trains.
class Trains {
public:
    explicit Trains(EntityStates& game) : game_(game), states_(game.world.tables().trains) {}

    void start_all();
    void step();
    void receive(uint32_t index, Signal signal);
    void resume(uint32_t index, TrainState brought);

private:
    [[nodiscard]] const Train& train(uint32_t index) const {
        return game_.game_entities.trains[index];
    }
    [[nodiscard]] const Waypoint& waypoint(uint32_t index) const {
        return game_.game_entities.waypoints[index];
    }
    [[nodiscard]] bool is_off(uint32_t at) const { return !game_.states[waypoint(at).owner].on; }
    [[nodiscard]] uint32_t unless_closed(uint32_t at) const;
    [[nodiscard]] uint32_t way_on_from(uint32_t from) const {
        return unless_closed(next_waypoint(game_, from));
    }
    [[nodiscard]] uint32_t way_back_from(uint32_t from) const;
    void choose_way(uint32_t index);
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

uint32_t Trains::unless_closed(uint32_t at) const {
    return at == kNone || (waypoint(at).branch == kNone && is_off(at)) ? kNone : at;
}

uint32_t Trains::way_back_from(uint32_t from) const {
    const WayBack back = way_back_of(game_, from);
    return unless_closed(back.branches && is_off(from) ? waypoint(from).branch : back.previous);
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
    const float pitch = record.pitches ? angle_of(way.z, length(vec2(way))) : 0;
    const vec3 wanted = degrees(vec3(pitch, angle_of(-way.y, -way.x), 0));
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
    if (train(index).look_ahead == 0) return;
    states_[index].speed = train(index).speed;
    states_[index].reverses = false;
}

void Trains::reach_goal(uint32_t index) {
    TrainState& state = states_[index];
    EntityState& entity = game_.states[train(index).owner];
    if (!state.reverses) state.last = state.goal;
    state.goal = kNone;
    state.is_locked |= way_back_of(game_, state.last).takes_controls;
    const Waypoint& here = waypoint(state.last);
    if (game_.is_ready(here.owner)) {
        game_.fire(here.owner);
        game_.states[here.owner].ready = game_.signals.after(game_.entity(here.owner).wait);
    }
    entity.on = here.wait != kForever;
    // This step has had its move, so the wait starts with the next.
    entity.ready = game_.signals.after(entity.on ? here.wait + kStep : kForever);
}

/// For one that stands at a waypoint. At a dead end it is left with no goal.
void Trains::choose_way(uint32_t index) {
    TrainState& state = states_[index];
    const uint32_t owner = train(index).owner;
    if (state.reverses) {
        if (const uint32_t back = way_back_from(state.last); back != kNone)
            state.goal = std::exchange(state.last, back);
        return;
    }
    const uint32_t sent_to =
        waypoint_named(game_, std::exchange(game_.states[owner].target, kNone));
    state.goal = sent_to != kNone ? sent_to : way_on_from(state.last);
    if (waypoint(state.last).speed > 0 && (state.is_locked || !game_.entity(owner).by_hand))
        state.speed = waypoint(state.last).speed;
}

/// One on rails joins the nearest stretch of them. The others go on to the corner of the same name.
void Trains::resume(uint32_t index, TrainState brought) {
    const Train& record = train(index);
    TrainState& state = states_[index];
    const vec3 origin = game_.states[record.owner].place.origin;
    state = {state.last, kNone, brought.speed, state.rolling, brought.reverses, brought.is_locked};
    float nearest = std::numeric_limits<float>::max();
    for (uint32_t at = 0; at < game_.game_entities.waypoints.size(); ++at) {
        if (record.look_ahead == 0) {
            if (key_of_waypoint(game_, at) == brought.last) state.last = at;
            if (brought.goal != 0 && key_of_waypoint(game_, at) == brought.goal) state.goal = at;
            continue;
        }
        const uint32_t next = way_on_from(at);
        const vec3 from = place_at(record, at);
        const vec3 way = next == kNone ? vec3(0) : place_at(record, next) - from;
        const float part =
            std::clamp(dot(origin - from, way) / std::max(dot(way, way), 1.0F), 0.0F, 1.0F);
        if (const float range = distance(from + way * part, origin); range < nearest) {
            nearest = range;
            state.last = at;
            state.goal = next;
        }
    }
}

void Trains::travel(uint32_t index) {
    const Train& record = train(index);
    TrainState& state = states_[index];
    EntityState& entity = game_.states[record.owner];
    if (state.goal == kNone) choose_way(index);
    if (state.goal == kNone) {
        entity.on = false;
        return game_.fire(waypoint(state.last).owner, OutputEvent::Home);
    }
    OriginAngles next{place_at(record, state.reverses ? state.last : state.goal),
                      entity.place.angles};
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

uint32_t next_waypoint(const EntityStates& game, uint32_t from) {
    const Waypoint& here = game.game_entities.waypoints[from];
    const EntityState& state = game.states[here.owner];
    if (state.target != kNone) return waypoint_named(game, state.target);
    return here.branch != kNone && !state.on && !way_back_of(game, from).branches ? here.branch
                                                                                  : here.next;
}

TrainState train_to_go(const EntityStates& game, RowOf<Train> train) {
    TrainState state = game.world.tables().trains[train.row];
    state.last = key_of_waypoint(game, state.last);
    state.goal = key_of_waypoint(game, state.goal);
    return state;
}

void resume_train(EntityStates& game, RowOf<Train> train, TrainState brought) {
    Trains(game).resume(train.row, brought);
}

void throttle(EntityStates& game, RowOf<Train> train, float lever) {
    constexpr float kNotches = 4;
    const Train& record = game.game_entities.trains[train.row];
    TrainState& state = game.world.tables().trains[train.row];
    if (record.speed == 0) return;
    bool& on = game.states[record.owner].on;
    const float notch =
        on ? std::round(state.speed / record.speed * kNotches) * (state.reverses ? -1.0F : 1.0F)
           : 0;
    const float wanted =
        std::clamp(notch + lever, game.traits(record.owner).is_one_way ? 0 : -kNotches, kNotches);
    state.speed = std::abs(wanted) / kNotches * record.speed;
    state.reverses = wanted < 0;
    on = wanted != 0;
}

}  // namespace leafcast
