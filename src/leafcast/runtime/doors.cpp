#include "leafcast/runtime/doors.h"

namespace leafcast {
namespace {

/// The seconds that each part of a door's journey takes.
struct Legs {
    float detour, rest, main;

    [[nodiscard]] float total() const { return detour + rest + main; }
};

Legs legs_of(const Door& door) {
    const float shift = distance(door.home.origin + door.detour, door.away.origin);
    const float turn = distance(door.home.angles, door.away.angles);
    return {length(door.detour) / door.speed, door.detour == vec3(0) ? 0.0F : 1.0F,
            (shift > 0 ? shift : turn) / door.speed};
}

float progress_of(float elapsed, float whole) {
    return elapsed >= whole ? 1 : std::max(elapsed, 0.0F) / std::max(whole, kStep * kGap);
}

Stance stance_at(const Door& door, float elapsed, bool mirrored) {
    const Legs legs = legs_of(door);
    const Stance start{door.home.origin + door.detour * progress_of(elapsed, legs.detour),
                       door.home.angles};
    Stance away = door.away;
    if (mirrored) away.angles = 2.0F * door.home.angles - away.angles;
    return start.toward(away, progress_of(elapsed - legs.detour - legs.rest, legs.main));
}

/// The game turns a door the way that the player's push would.
bool swings_back(const Door& door, const Player& player) {
    const vec3 facing = Transform::from(vec3(0), {0, player.angles.y, 0}).forward;
    return door.either_way && cross(player.origin - door.home.origin, facing).z < 0;
}

}  // namespace

Doors::Doors(Machinery& machinery, Arena& arena)
    : machinery_(machinery), states_(arena.take<State>(machinery.devices.doors.size())) {
    if (arena.is_measuring()) return;
    for (uint32_t i = 0; i < states_.size(); ++i) {
        const bool away = door(i).starts_away;
        states_[i] = {away ? Phase::Away : Phase::Home, false, false,
                      away ? legs_of(door(i)).total() : 0};
        DeviceState& state = machinery.states[door(i).device];
        state.stance = away ? door(i).away : door(i).home;
        state.ready = away ? kNone : 0;
    }
}

template <class Act>
void Doors::with_team(uint32_t index, Act act) {
    const uint32_t team = door(index).team;
    if (team == kNone) return act(index);
    for (uint32_t i = 0; i < states_.size(); ++i) {
        if (door(i).team == team && !machinery_.states[door(i).device].gone) act(i);
    }
}

void Doors::set_off(uint32_t index, Phase phase) {
    State& state = states_[index];
    const uint32_t device = door(index).device;
    if (state.phase == Phase::Home) {
        state.mirrored = swings_back(door(index), machinery_.player);
        machinery_.signals.fire(device, Moment::Leaving);
    }
    state.phase = phase;
    if (door(index).role == Door::Role::Button && phase == Phase::Returning) {
        machinery_.brush_of(device).toggled = false;
        if (!door(index).toggles) return;  // it springs back without a sound
    }
    machinery_.start_noises(device);
}

void Doors::receive(uint32_t index, Signal signal) {
    const Door& record = door(index);
    const Phase phase = states_[index].phase;
    const bool is_out = phase == Phase::Away || phase == Phase::Leaving;
    const bool is_on = is_out != (record.role == Door::Role::Platform);
    if (switched(is_on, signal) == is_on) return;
    const bool held = record.starts_away && machinery_.states[record.device].ready == kNone;
    if (!is_out) {
        send_away(index);
    } else if (phase == Phase::Away && (record.toggles || held)) {
        send(index, Phase::Returning);
    }
}

void Doors::send_away(uint32_t index) {
    const Phase phase = states_[index].phase;
    if (phase == Phase::Home || (phase == Phase::Returning && door(index).eager))
        send(index, Phase::Leaving);
}

/// Quake's doors go as a team. Half-Life's are each signalled, since they share a name.
void Doors::send(uint32_t index, Phase phase) {
    if (!door(index).eager) return set_off(index, phase);
    with_team(index, [&](uint32_t member) {
        if (states_[member].phase != end_of(phase)) set_off(member, phase);
    });
}

void Doors::arrive(uint32_t index) {
    const Door& record = door(index);
    const bool away = states_[index].phase == Phase::Leaving;
    states_[index].phase = end_of(states_[index].phase);
    machinery_.states[record.device].ready =
        machinery_.signals.after(!away            ? 0
                                 : record.toggles ? kForever
                                                  : machinery_.device(record.device).wait);
    if (record.role == Door::Role::Button) machinery_.brush_of(record.device).toggled = away;
    machinery_.stop_noises(record.device);
    machinery_.signals.fire(record.device, away ? Moment::Fired : Moment::Home);
}

void Doors::travel(uint32_t index) {
    const Door& record = door(index);
    State& state = states_[index];
    const bool leaving = state.phase == Phase::Leaving;
    const float total = legs_of(record).total();
    const float elapsed = std::clamp(state.elapsed + (leaving ? kStep : -kStep), 0.0F, total);
    if (machinery_.move(record.device, stance_at(record, elapsed, state.mirrored))) {
        state.elapsed = elapsed;
        if (elapsed == (leaving ? total : 0)) arrive(index);
    } else if (record.turns_back) {
        const Phase back = leaving ? Phase::Returning : Phase::Leaving;
        with_team(index, [&](uint32_t member) {
            if (door(member).turns_back && states_[member].phase != end_of(back))
                set_off(member, back);
        });
    }
}

void Doors::feel_player(uint32_t index) {
    constexpr float kPlatformLingers = 1;
    const Door& record = door(index);
    const Device& device = machinery_.device(record.device);
    if (!machinery_.signals.allows(device) || (record.toggles && states_[index].felt_player))
        return;
    if (states_[index].phase != Phase::Away) return send_away(index);
    if (record.toggles) return send(index, Phase::Returning);
    const float wait = record.role == Door::Role::Platform ? kPlatformLingers : device.wait;
    with_team(index, [&](uint32_t member) {
        uint32_t& ready = machinery_.states[door(member).device].ready;
        ready = std::max(ready, machinery_.signals.after(wait));
    });
}

void Doors::step() {
    const Box player = machinery_.player.flying ? Box() : machinery_.player_box();
    for (uint32_t i = 0; i < states_.size(); ++i) {
        const uint32_t device = door(i).device;
        if (machinery_.states[device].gone) continue;
        const bool feels = door(i).field.overlaps(player);
        if (feels) feel_player(i);
        states_[i].felt_player = feels;
        const Phase phase = states_[i].phase;
        if (phase == Phase::Away && machinery_.is_ready(device)) set_off(i, Phase::Returning);
        if (phase == Phase::Leaving || phase == Phase::Returning) travel(i);
    }
}

}  // namespace leafcast
