#include "leafcast/runtime/state_checks.h"

#include "leafcast/level/field_check.h"
#include "leafcast/runtime/draw/animation.h"
#include "leafcast/runtime/draw/decals.h"

namespace leafcast {
namespace {

struct NoteFault {
    bool* is_sound;

    void operator()(const char* /*what*/) const { *is_sound = false; }
};

using SaveCheck = FieldCheck<NoteFault>;
using CheckedTables = StateTables<ConstSpan>;

/// The part of a list that is in use.
template <class Record>
std::span<const Record> in_use(const SaveCheck& check, std::span<const Record> table,
                               uint32_t count) {
    check.that(count <= table.size(), "count");
    return table.first(std::min<size_t>(count, table.size()));
}

void check_world(const SaveCheck& check, const Level& level, const CheckedTables& saved) {
    const WorldCounters& world = saved.world[0];
    check.that(world.time >= 0 && world.time <= kLatestTime && world.hour >= 0 && world.hour < 24,
               "time");
    check.that(world.decals < kNone - kPiecesADecal, "count");
    check.that(saved.brushes[kWorld].model == kWorld, "world");
    for (const BrushEntity& brush : saved.brushes) check_record(check, level, brush);
    for (const Actor& actor : saved.actors) check_record(check, level, actor);
    for (const DecalPiece& piece :
         saved.decals.first(std::min<size_t>(world.decals, saved.decals.size())))
        check_record(check, level, piece);
    for (const PointLight& light : in_use(check, saved.lights, world.lights)) check.numbers(light);
}

void check_player(const SaveCheck& check, const GameEntities& entities,
                  const CheckedTables& saved) {
    const PlayCounters& play = saved.play[0];
    const Player& player = saved.player[0];
    check.numbers(play.start_time, play.last_move, play.missed.move);
    check.that(play.owed >= 0 && play.owed < 1 && play.shown >= 0 && play.shown <= 1, "time");
    check.flags(play.missed.jump, play.missed.crouch, play.missed.use, play.missed.use_shoots,
                play.use_held, play.has_begun, play.requests.autosave, play.requests.restart);
    check.index_or_none(play.in_hand, entities.all, "entity");
    check.index_or_none(play.driven, entities.all, "entity");
    check.that(play.driven >= entities.all.size() || has_controls(entities.all[play.driven]),
               "train");
    check.index_or_none(play.requests.exit, entities.exits, "exit");
    const Vitals& vitals = player.vitals;
    check.numbers(play.lever, player.gravity, player.friction, player.ducked, vitals.health,
                  vitals.armor, vitals.armor_share, vitals.air, vitals.suit, vitals.shield);
    check.that(player.friction >= 0, "friction");
    check.numbers(player.origin, player.velocity, player.angles, player.eye_height, player.current,
                  player.lent, player.bank, player.leap_left);
    check.index_or_none(player.ground, saved.brushes, "ground");
    check.choice(player.depth, Depth::Eyes);
    check.flags(player.flying, player.crouching, player.on_ladder, player.jump_held, player.wedged);
}

void check_behaviours(const SaveCheck& check, const GameEntities& entities,
                      const CheckedTables& saved) {
    for (const EntityState& state : saved.entities) {
        check.numbers(state.place, state.before, state.health);
        check.flags(state.on, state.gone, state.moved);
    }
    for (const DoorState& door : saved.doors) {
        check.numbers(door.elapsed);
        check.choice(door.phase, DoorState::Phase::Returning);
        check.flags(door.mirrored, door.felt_player);
    }
    for (const TrainState& train : saved.trains) {
        check.index(train.last, entities.waypoints, "waypoint");
        check.index_or_none(train.goal, entities.waypoints, "waypoint");
        check.numbers(train.speed);
        check.that(train.speed >= 0, "speed");
        check.flags(train.rolling, train.reverses, train.is_locked);
    }
    for (const RotorState& rotor : saved.rotors) {
        check.numbers(rotor);
        check.that(rotor.vigour >= 0, "vigour");
    }
    for (const RenderKeys& keys : saved.renders) check_render_keys(check, keys);
    for (const BeamState& beam : saved.beams) {
        check.numbers(beam.from, beam.to, beam.began);
        for (const uint32_t end : {beam.start, beam.end})
            check.index_or_none(end, entities.beam_ends, "end");
        check.flags(beam.shows);
    }
    for (const AmbientState& ambient : saved.ambients) {
        check.numbers(ambient.pitch, ambient.volume);
        check.that(ambient.cycles >= 0 && ambient.cycles <= limits::kCoordinate, "wave");
        check.flags(ambient.fading);
    }
}

void check_lists(const SaveCheck& check, const Level& level, const CheckedTables& saved) {
    const GameEntities& entities = level.game_entities;
    const PlayCounters& play = saved.play[0];
    for (const SentSignal& signal : in_use(check, saved.signals, play.signals)) {
        check.index(signal.output, entities.outputs, "output");
        check.index(signal.sender, entities.all, "sender");
    }
    for (const uint32_t index : in_use(check, saved.moved, play.moved))
        check.that(index < entities.all.size() && entities.all[index].brush != kNone, "entity");
    for (const PlayingVoice& playing : in_use(check, saved.voices, play.voices.playing)) {
        const Voice& voice = playing.voice;
        check.index(voice.sound, level.sounds, "sound");
        check.numbers(voice.origin, voice.volume, voice.pitch, voice.attenuation, playing.position);
    }
}

void check_actors(const SaveCheck& check, const GameEntities& entities,
                  const CheckedTables& saved) {
    for (const TrackChangeState& change : saved.track_changes) {
        check.that(change.part >= 0 && change.part <= 1, "part");
        check.flags(change.is_up, change.wants_top, change.moves, change.carries);
    }
    for (const PushableState& pushable : saved.pushables) {
        check.numbers(pushable.velocity, pushable.ground_origin);
        check.index_or_none(pushable.ground, saved.brushes, "ground");
    }
    for (const VehicleState& vehicle : saved.vehicles) check.numbers(vehicle);
    for (const MonsterState& monster : saved.monsters)
        check.flags(monster.is_dead, monster.has_fired);
    for (const ScriptState& script : saved.scripts) {
        check.choice(script.phase, ScriptState::Phase::Playing);
        if (script.phase > ScriptState::Phase::Seeking)
            check.index(script.casting, entities.castings, "casting");
        check.numbers(script.elapsed);
        check.flags(script.is_held, script.kills);
    }
}

void check_effects(const SaveCheck& check, const GameEntities& entities,
                   const CheckedTables& saved) {
    for (const Burst& burst : saved.bursts) {
        check.index_or_none(burst.emitter, entities.emitters, "emitter");
        check.numbers(burst.shift, burst.began, burst.until);
    }
    for (const PieceState& piece : saved.pieces) {
        check.index_or_none(piece.emitter, entities.emitters, "emitter");
        check.numbers(piece.velocity, piece.spin, piece.began, piece.until);
    }
    const auto check_shown = [&](const Shown& shown, const auto& table) {
        check.index_or_none(shown.row, table, "row");
        check.numbers(shown.began);
    };
    for (const ScreenState& screen : saved.screen) {
        for (const Shown& text : screen.texts) check_shown(text, entities.texts);
        check_shown(screen.fade, entities.fades);
        check_shown(screen.shake, entities.shakes);
        check_shown({screen.room, screen.room_range}, entities.rooms);
    }
    for (const CameraState& camera : saved.camera) {
        check.index_or_none(camera.rig, entities.cameras, "camera");
        check.index_or_none(camera.waypoint, entities.waypoints, "waypoint");
        check.numbers(camera.place, camera.before, camera.velocity, camera.heading, camera.speed,
                      camera.wanted_speed, camera.way_left);
    }
}

}  // namespace

bool is_sound_state(const Level& level, const StateTables<ConstSpan>& saved) {
    bool is_sound = true;
    const SaveCheck check({&is_sound});
    check_world(check, level, saved);
    check_player(check, level.game_entities, saved);
    check_behaviours(check, level.game_entities, saved);
    check_actors(check, level.game_entities, saved);
    check_effects(check, level.game_entities, saved);
    check_lists(check, level, saved);
    return is_sound;
}

}  // namespace leafcast
