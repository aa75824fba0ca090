#include "leafcast/runtime/entities/behaviours.h"
#include "leafcast/runtime/entities/damage.h"
#include "leafcast/runtime/entities/emitters.h"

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
        const vec3 way = game.random.within(vec3(-1), vec3(1));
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

void throw_sparks(EntityStates& game, const Beam& beam, const BeamState& state) {
    if (beam.sparks_at_start) splash(game, beam.owner, state.from);
    if (beam.sparks_at_end) splash(game, beam.owner, state.to);
}

/// Damages the first thing on its way, for that long.
void burn(EntityStates& game, const Beam& beam, const BeamState& state, float seconds) {
    const float amount = game.traits(beam.owner).damage * seconds;
    if (amount <= 0 || beam.is_ring) return;
    if (const auto passage = game.player_box().passage(state.from, state.to)) {
        if (!game.collision()
                 .sweep(Hull::Point, state.from, mix(state.from, state.to, passage->enters))
                 .hit())
            hurt_player(game, amount, beam.owner);
    } else if (beam.is_laser || beam.life > 0) {
        // A laser has stopped just short of what it meets.
        const vec3 way = state.to - state.from;
        const uint32_t victim =
            entity_in_line(game, state.from, state.to + way / std::max(length(way), 1.0F));
        if (victim != kNone) damage_entity(game, victim, amount);
    }
}

/// For one that is steady and on. A laser aims, and any of them burns, ten times a second.
void shine(EntityStates& game, const Beam& beam, BeamState& state) {
    constexpr float kTenth = 0.1F;
    if (!beam.is_laser) follow_ends(game, state);
    const bool is_new = !std::exchange(state.shows, true);
    if (!game.is_ready(beam.owner)) return;
    game.states[beam.owner].ready = game.signals.after(kTenth);
    if (beam.is_laser) {
        follow_ends(game, state);
        state.to = game.collision().sweep(Hull::Point, state.from, state.to).end;
        if (const uint32_t glow = game.entity(beam.owner).actor; glow != kNone)
            game.world.actors()[glow].origin = state.to;
    }
    if (is_new || beam.is_laser) throw_sparks(game, beam, state);
    if (game.signals.now() > 0) burn(game, beam, state, kTenth);
}

void step_beam(EntityStates& game, const Beam& beam, BeamState& state) {
    EntityState& entity = game.states[beam.owner];
    const RenderKeys keys = game.world.tables().renders[beam.owner];
    state.color = rgba_of(mixed(0, argb(keys.color), keys.amount + keys.amount / 128U));
    const bool is_on = entity.on && !entity.gone;
    if (beam.life == 0) {
        state.shows &= is_on;
        if (const uint32_t glow = game.entity(beam.owner).actor; glow != kNone)
            game.world.actors()[glow].visible = is_on;
        if (is_on) shine(game, beam, state);
        return;
    }
    state.shows = state.shows && game.world.time() < state.began + beam.life;
    if (state.shows) follow_ends(game, state);
    if (!is_on || !game.is_ready(beam.owner)) return;
    strike(game, beam, state);
    if (state.shows) {
        throw_sparks(game, beam, state);
        burn(game, beam, state, 1);
    }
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
        if (!game.world.level().how_it_starts().is_frozen) step_beam(game, beam, state);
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
