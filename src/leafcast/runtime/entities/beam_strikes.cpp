#include "leafcast/runtime/entities/behaviours.h"

namespace leafcast {
namespace {

/// Moves the ends that go with something.
void follow_ends(const EntityStates& game, BeamState& state) {
    const auto place_of = [&](uint32_t index, vec3 otherwise) {
        if (index == kNone) return otherwise;
        const BeamEnd& end = game.game_entities.beam_ends[index];
        return end.actor != kNone   ? game.world.actors()[end.actor].origin
               : end.brush != kNone ? game.world.brushes()[end.brush].placement.origin
                                    : end.origin;
    };
    state.from = place_of(state.start, state.from);
    state.to = place_of(state.end, state.to);
}

/// Where a ray in a random direction meets a wall, from a tenth of `radius` to all of it away.
std::optional<vec3> wall_near(const EntityStates& game, vec3 from, float radius) {
    constexpr int kTries = 10;
    for (int turn = 0; turn < kTries; ++turn) {
        vec3 way;
        for (int axis = 0; axis < 3; ++axis) way[axis] = game.random.between(-1, 1);
        const Sweep ray = game.collision().sweep(
            Hull::Point, from, from + way * (radius / std::max(length(way), 0.01F)));
        if (ray.hit() && ray.fraction >= 0.1F) return ray.end;
    }
    return std::nullopt;
}

void strike(const EntityStates& game, const Beam& beam, BeamState& state) {
    const auto pick = [&](Range ends) {
        return ends.count == 0 ? kNone : ends.first + game.random.next() % ends.count;
    };
    const vec3 origin = game.entity(beam.owner).origin;
    state.start = pick(beam.starts);
    state.end = pick(beam.ends);
    state.began = game.world.time();
    follow_ends(game, state);
    const std::optional<vec3> from =
        state.start != kNone ? state.from : wall_near(game, origin, beam.radius);
    const std::optional<vec3> to =
        state.end != kNone
            ? state.to
            : wall_near(game, state.start != kNone ? state.from : origin, beam.radius);
    state.shows = from && to &&
                  (state.start != kNone || !game.collision().sweep(Hull::Point, *from, *to).hit());
    state.from = from.value_or(origin);
    state.to = to.value_or(origin);
}

/// It looks ten times a second.
void aim_laser(const EntityStates& game, const Beam& beam, BeamState& state) {
    if (!game.is_ready(beam.owner)) return;
    game.states[beam.owner].ready = game.signals.after(0.1F);
    follow_ends(game, state);
    state.to = game.collision().sweep(Hull::Point, state.from, state.to).end;
    if (const uint32_t glow = game.entity(beam.owner).actor; glow != kNone)
        game.world.actors()[glow].origin = state.to;
}

void step_beam(const EntityStates& game, const Beam& beam, BeamState& state) {
    EntityState& entity = game.states[beam.owner];
    const RenderKeys keys = game.world.tables().renders[beam.owner];
    state.color = rgba_of(mixed(0, argb(keys.color), keys.amount + keys.amount / 128U));
    const bool is_on = entity.on && !entity.gone;
    if (beam.life == 0) {
        state.shows = is_on;
        if (const uint32_t glow = game.entity(beam.owner).actor; glow != kNone)
            game.world.actors()[glow].visible = is_on;
        if (is_on) beam.is_laser ? aim_laser(game, beam, state) : follow_ends(game, state);
        return;
    }
    state.shows = state.shows && game.world.time() < state.began + beam.life;
    if (state.shows) follow_ends(game, state);
    if (!is_on || !game.is_ready(beam.owner)) return;
    strike(game, beam, state);
    const float pause = beam.pauses_at_random ? game.random.between(0, beam.pause) : beam.pause;
    entity.ready = game.signals.after(std::max(beam.life + pause, kStep));
}

}  // namespace

void start_beams(EntityStates& game) {
    constexpr float kFirstStrike = 1;
    for (uint32_t i = 0; i < game.game_entities.beams.size(); ++i) {
        const Beam& beam = game.game_entities.beams[i];
        BeamState& state = game.world.tables().beams[i] = {};
        if (beam.life == 0) {
            state.start = beam.starts.first;
            state.end = beam.ends.first;
        } else {
            game.states[beam.owner].ready = game.signals.after(kFirstStrike);
        }
        step_beam(game, beam, state);
    }
}

void step_beams(EntityStates& game) {
    for (uint32_t i = 0; i < game.game_entities.beams.size(); ++i)
        step_beam(game, game.game_entities.beams[i], game.world.tables().beams[i]);
}

void receive(EntityStates& game, RowOf<Beam> beam, Message message) {
    const Beam& record = game.game_entities.beams[beam.row];
    EntityState& state = game.states[message.entity];
    if ((state.on && !record.toggles) || !game.switch_over(message)) return;
    state.ready = game.signals.after(record.life == 0 ? 0 : 0.1F);
}

}  // namespace leafcast
