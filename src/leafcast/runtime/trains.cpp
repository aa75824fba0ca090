#include "leafcast/runtime/trains.h"

namespace leafcast {

Trains::Trains(Machinery& machinery, Arena& arena)
    : machinery_(machinery), states_(arena.take<State>(machinery.devices.trains.size())) {
    if (arena.is_measuring()) return;
    for (uint32_t i = 0; i < states_.size(); ++i) {
        states_[i] = {train(i).waypoint, kNone, train(i).start_speed, false};
        machinery.states[train(i).device].stance = train(i).start;
    }
}

uint32_t Trains::way_on_from(uint32_t from) const {
    const auto is_off = [&](uint32_t at) { return !machinery_.states[waypoint(at).device].on; };
    const Waypoint& here = waypoint(from);
    const uint32_t next = here.branch != kNone && is_off(from) ? here.branch : here.next;
    return next == kNone || (waypoint(next).branch == kNone && is_off(next)) ? kNone : next;
}

vec3 Trains::place_at(const Train& record, uint32_t at) const {
    const auto origin = [&](uint32_t index) {
        return machinery_.device(waypoint(index).device).origin;
    };
    return record.start.origin + (origin(at) - origin(record.waypoint));
}

/// A little of the way round to the path ahead.
vec3 Trains::steered(const Train& record, const Stance& now, uint32_t goal) const {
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
    rolling ? machinery_.start_noises(train(index).device)
            : machinery_.stop_noises(train(index).device);
}

void Trains::receive(uint32_t index, Signal signal) {
    DeviceState& state = machinery_.states[train(index).device];
    if (switched(state.on, signal) == state.on || (state.on && train(index).unstoppable)) return;
    state.on = !state.on;
    state.ready = 0;
    // One on rails starts afresh. The others keep the speed that their path last gave them.
    if (train(index).look_ahead > 0) states_[index].speed = train(index).speed;
}

void Trains::reach_goal(uint32_t index) {
    State& state = states_[index];
    DeviceState& device = machinery_.states[train(index).device];
    state.last = state.goal;
    state.goal = kNone;
    const Waypoint& here = waypoint(state.last);
    if (machinery_.is_ready(here.device)) {
        machinery_.signals.fire(here.device);
        machinery_.states[here.device].ready =
            machinery_.signals.after(machinery_.device(here.device).wait);
    }
    device.on = here.wait != kForever;
    device.ready = machinery_.signals.after(here.wait);
}

void Trains::travel(uint32_t index) {
    const Train& record = train(index);
    State& state = states_[index];
    DeviceState& device = machinery_.states[record.device];
    if (state.goal == kNone) {
        state.goal = way_on_from(state.last);
        if (waypoint(state.last).speed > 0 && !machinery_.device(record.device).by_hand)
            state.speed = waypoint(state.last).speed;
    }
    if (state.goal == kNone) {
        device.on = false;
        return machinery_.signals.fire(waypoint(state.last).device, Moment::Home);
    }
    Stance next{place_at(record, state.goal), device.stance.angles};
    if (waypoint(state.goal).jumps) {
        machinery_.jump(record.device, next);
        return reach_goal(index);
    }
    set_rolling(index, true);
    const float left = distance(next.origin, device.stance.origin);
    const bool arrives = left <= state.speed * kStep;
    if (!arrives) next = device.stance.toward(next, state.speed * kStep / left);
    if (record.look_ahead > 0) next.angles = steered(record, next, state.goal);
    if (machinery_.move(record.device, next) && arrives) reach_goal(index);
}

void Trains::step() {
    for (uint32_t i = 0; i < states_.size(); ++i) {
        const DeviceState& device = machinery_.states[train(i).device];
        if (device.gone) continue;
        const bool goes = device.on && machinery_.is_ready(train(i).device);
        goes ? travel(i) : set_rolling(i, false);
    }
}

}  // namespace leafcast
