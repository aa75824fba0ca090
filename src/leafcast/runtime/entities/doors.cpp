#include "leafcast/runtime/entities/behaviours.h"
#include "leafcast/runtime/entities/movers.h"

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

float share_of(float elapsed, float whole) {
    return elapsed >= whole ? 1 : std::max(elapsed, 0.0F) / std::max(whole, kStep * kGap);
}

OriginAngles place_at(const Door& door, float elapsed, bool mirrored) {
    const Legs legs = legs_of(door);
    const OriginAngles start{door.home.origin + door.detour * share_of(elapsed, legs.detour),
                             door.home.angles};
    OriginAngles away = door.away;
    if (mirrored) away.angles = 2.0F * door.home.angles - away.angles;
    return start.toward(away, share_of(elapsed - legs.detour - legs.rest, legs.main));
}

/// The game turns a door the way that the player's push would.
bool swings_back(const Door& door, const Player& player) {
    const vec3 facing = Transform::from(vec3(0), {0, player.angles.y, 0}).forward;
    return door.either_way && cross(player.origin - door.home.origin, facing).z < 0;
}

/// Runs the level's doors, buttons and platforms. Indices are those of GameEntities::doors.
class Doors {
public:
    explicit Doors(EntityStates& game) : game_(game), states_(game.world.tables().doors) {}

    void start_all();
    void step();
    /// A door is on while it is away, and a platform while it is down.
    void receive(uint32_t index, Signal signal);

private:
    using Phase = DoorState::Phase;

    [[nodiscard]] const Door& door(uint32_t index) const {
        return game_.game_entities.doors[index];
    }
    static Phase end_of(Phase going) { return going == Phase::Leaving ? Phase::Away : Phase::Home; }
    template <class Act>
    void with_team(uint32_t index, Act act);
    void set_off(uint32_t index, Phase phase);
    void send(uint32_t index, Phase phase);
    void send_away(uint32_t index);
    void travel(uint32_t index);
    void arrive(uint32_t index);
    void feel_player(uint32_t index);

    EntityStates& game_;
    std::span<DoorState> states_;
};

void Doors::start_all() {
    for (uint32_t i = 0; i < states_.size(); ++i) {
        const bool away = door(i).starts_away;
        states_[i] = {away ? legs_of(door(i)).total() : 0, away ? Phase::Away : Phase::Home};
        EntityState& state = game_.states[door(i).owner];
        state.place = away ? door(i).away : door(i).home;
        state.ready = away ? kNone : 0;
    }
}

template <class Act>
void Doors::with_team(uint32_t index, Act act) {
    const uint32_t team = door(index).team;
    if (team == kNone) return act(index);
    for (uint32_t i = 0; i < states_.size(); ++i) {
        if (door(i).team == team && !game_.states[door(i).owner].gone) act(i);
    }
}

void Doors::set_off(uint32_t index, Phase phase) {
    DoorState& state = states_[index];
    const uint32_t entity = door(index).owner;
    if (state.phase == Phase::Home) {
        state.mirrored = swings_back(door(index), game_.player);
        game_.states[entity].count = 1;  // so its message is no longer printed
        game_.fire(entity, OutputEvent::Leaving);
    }
    state.phase = phase;
    if (door(index).role == Door::Role::Button && phase == Phase::Returning) {
        game_.brush_of(entity).toggled = false;
        if (!door(index).toggles) return;  // it springs back without a sound
    }
    game_.start_sounds(entity);
}

void Doors::receive(uint32_t index, Signal signal) {
    const Door& record = door(index);
    const Phase phase = states_[index].phase;
    const bool is_out = phase == Phase::Away || phase == Phase::Leaving;
    const bool is_on = is_out != (record.role == Door::Role::Platform);
    if (switched(is_on, signal) == is_on) return;
    const bool held = record.starts_away && game_.states[record.owner].ready == kNone;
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
    game_.states[record.owner].ready =
        game_.signals.after(!away            ? 0
                            : record.toggles ? kForever
                                             : game_.entity(record.owner).wait);
    if (record.role == Door::Role::Button) game_.brush_of(record.owner).toggled = away;
    game_.stop_sounds(record.owner);
    game_.fire(record.owner, away ? OutputEvent::Fired : OutputEvent::Home);
}

void Doors::travel(uint32_t index) {
    const Door& record = door(index);
    DoorState& state = states_[index];
    const bool leaving = state.phase == Phase::Leaving;
    const float total = legs_of(record).total();
    const float elapsed = std::clamp(state.elapsed + (leaving ? kStep : -kStep), 0.0F, total);
    if (game_.move(record.owner, place_at(record, elapsed, state.mirrored))) {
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
    const GameEntity& entity = game_.entity(record.owner);
    if (!game_.allows(entity) || (record.toggles && states_[index].felt_player)) return;
    if (states_[index].phase != Phase::Away) return send_away(index);
    if (record.toggles) return send(index, Phase::Returning);
    const float wait = record.role == Door::Role::Platform ? kPlatformLingers : entity.wait;
    with_team(index, [&](uint32_t member) {
        uint32_t& ready = game_.states[door(member).owner].ready;
        ready = std::max(ready, game_.signals.after(wait));
    });
}

void Doors::step() {
    const Box player = game_.player.flying ? Box() : game_.player_box();
    for (uint32_t i = 0; i < states_.size(); ++i) {
        const uint32_t entity = door(i).owner;
        if (game_.states[entity].gone) continue;
        const bool feels = door(i).field.overlaps(player);
        if (feels) feel_player(i);
        states_[i].felt_player = feels;
        const Phase phase = states_[i].phase;
        if (phase == Phase::Away && game_.is_ready(entity)) set_off(i, Phase::Returning);
        if (phase == Phase::Leaving || phase == Phase::Returning) travel(i);
    }
}

}  // namespace

void start_doors(EntityStates& game) {
    Doors(game).start_all();
}

void step_doors(EntityStates& game) {
    Doors(game).step();
}

void receive(EntityStates& game, RowOf<Door> door, Message message) {
    Doors(game).receive(door.row, message.signal);
}

float progress_of(const Door& door, const DoorState& state) {
    return share_of(state.elapsed, legs_of(door).total());
}

DoorState door_to_go(const EntityStates& game, RowOf<Door> door) {
    DoorState state = game.world.tables().doors[door.row];
    state.elapsed = progress_of(game.game_entities.doors[door.row], state);
    return state;
}

void resume_door(EntityStates& game, RowOf<Door> door, DoorState brought) {
    const Door& record = game.game_entities.doors[door.row];
    brought.elapsed *= legs_of(record).total();
    game.world.tables().doors[door.row] = brought;
    game.jump(record.owner, place_at(record, brought.elapsed, brought.mirrored));
    game.voices.stop(game.states[record.owner].running);
}

}  // namespace leafcast
