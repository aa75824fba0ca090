#include "leafcast/base/crowding.h"
#include "leafcast/leaf/level_checks.h"

namespace leafcast {
namespace {

/// Calls `more(check, record)` for each, once its entity is known to be of its kind.
template <class Record, class More>
void check_owned(const GameEntities& tables, std::span<const Record> table, std::string_view name,
                 More more) {
    check_each(table, name, [&](const RecordCheck& check, const Record& record) {
        check.index(record.owner, tables.all, "entity");
        check.that(tables.all[record.owner].kind == Record::kKind, "entity");
        more(check, record);
    });
}

void check_traits(const GameEntities& tables) {
    const RecordCheck header("header", 0);
    header.that(tables.traits.empty() || tables.traits.size() == tables.all.size(),
                "count of traits");
    header.that(tables.ways_back.empty() || tables.ways_back.size() == tables.waypoints.size(),
                "count of ways back");
    uint64_t children = 0;
    check_each(tables.traits, "traits", [&](const RecordCheck& check, const EntityTraits& traits) {
        check.numbers(traits.angles, traits.health, traits.damage);
        check.range(traits.texts, tables.texts, "text");
        check.range(traits.emitters, tables.emitters, "emitter");
        check.range(traits.children, tables.all, "child");
        check.that(
            (children += traits.children.count) <= tables.all.size() && traits.emitters.count <= 4,
            "count");
        check.that((traits.global_name | traits.global_state) % 4 == 0, "global name");
        check.flags(traits.prints_when_tried, traits.is_one_way);
    });
    check_each(tables.sensors, "sensor", [&](const RecordCheck& check, const Sensor& sensor) {
        check.index(sensor.owner, tables.all, "entity");
        check.box(sensor.bounds);
        check.flags(sensor.feels_monsters, sensor.feels_pushables);
    });
    check_owned(tables, tables.exits, "exit", [&](const RecordCheck& check, const Exit& exit) {
        for (const Range text : {exit.map, exit.landmark, exit.greeting})
            check.range(text, tables.letters, "name");
        check.numbers(exit.delay);
    });
}

void check_later_movers(const GameEntities& tables) {
    check_each(tables.ways_back, "way back", [&](const RecordCheck& check, const WayBack& way) {
        check.index_or_none(way.previous, tables.waypoints, "waypoint");
        check.flags(way.branches, way.takes_controls);
    });
    check_owned(tables, tables.track_changes, "track change",
                [&](const RecordCheck& check, const TrackChange& change) {
                    check.that(tables.all[change.owner].brush != kNone, "brush");
                    for (const uint32_t waypoint : change.waypoints)
                        check.index(waypoint, tables.waypoints, "waypoint");
                    check.index_or_none(change.train, tables.trains, "train");
                    check.numbers(change.places, change.seconds);
                    check.that(change.seconds > 0, "time");
                    check.flags(change.starts_at_top, change.is_automatic);
                });
    check_owned(tables, tables.pushables, "pushable",
                [&](const RecordCheck& check, const Pushable& pushable) {
                    check.that(tables.all[pushable.owner].brush != kNone, "brush");
                    check.numbers(pushable.fastest, pushable.lift);
                    check.choice(pushable.hull, Hull::Crouching);
                });
    check_owned(tables, tables.vehicles, "vehicle",
                [&](const RecordCheck& check, const Vehicle& vehicle) {
                    check.that(tables.all[vehicle.owner].brush != kNone, "brush");
                    check.numbers(vehicle.top_speed, vehicle.reach, vehicle.clearance);
                    check.that(vehicle.top_speed >= 0, "speed");
                });
    check_owned(tables, tables.cameras, "camera",
                [&](const RecordCheck& check, const CameraRig& rig) {
                    check.index_or_none(rig.waypoint, tables.waypoints, "waypoint");
                    check.numbers(rig.speed, rig.quickens, rig.slows);
                    check.that(rig.quickens >= 0 && rig.slows >= 0, "speed");
                    check.flags(rig.starts_at_player, rig.looks_at_player, rig.holds_player);
                });
}

void check_monsters(const GameEntities& tables) {
    check_owned(tables, tables.monsters, "monster",
                [&](const RecordCheck& check, const Monster& monster) {
                    check.numbers(monster.body, monster.walk.speed, monster.run.speed);
                    check.that(monster.walk.speed > 0 && monster.run.speed > 0, "speed");
                    check.choice(monster.alarm, Monster::Alarm::Death);
                });
    check_each(tables.castings, "casting", [&](const RecordCheck& check, const Casting& casting) {
        check.index(casting.monster, tables.monsters, "monster");
        check.range(casting.cues, tables.cues, "cue");
        check.numbers(casting.seconds);
        check.flags(casting.by_name);
    });
    check_each(tables.cues, "cue", [&](const RecordCheck& check, const Cue& cue) {
        check.numbers(cue.at);
        check.choice(cue.kind, Cue::Kind::Die);
    });
    check_owned(tables, tables.scripts, "script",
                [&](const RecordCheck& check, const Script& script) {
                    check.range(script.castings, tables.castings, "casting");
                    check.numbers(script.radius);
                    check.choice(script.approach, Script::Approach::Jump);
                    check.flags(script.has_idle, script.repeats, script.stays_put);
                });
    check_owned(tables, tables.speeches, "speech",
                [&](const RecordCheck& check, const Speech& speech) {
                    check.range(speech.castings, tables.castings, "casting");
                    check.range(speech.lines, tables.lines, "line");
                    check.numbers(speech.radius, speech.duration, speech.refire);
                    check.flags(speech.is_announcer, speech.repeats);
                });
    check_owned(tables, tables.makers, "maker", [&](const RecordCheck& check, const Maker& maker) {
        check.flags(maker.is_cyclic);
    });
}

void check_sights(const Level& level) {
    const GameEntities& tables = level.game_entities;
    check_each(tables.emitters, "emitter", [&](const RecordCheck& check, const Emitter& emitter) {
        check.index(emitter.owner, tables.all, "entity");
        for (const uint32_t sprite : {emitter.sprite, emitter.streak})
            check.that(has_sprite_at(level, sprite), "sprite");
        check.range(emitter.pieces, tables.pieces, "piece");
        check.that(emitter.count <= Emitter::kMostInAShot && emitter.bodies > 0 &&
                       emitter.pieces.count <= Emitter::kMostInAShot,
                   "count");
        check.numbers(emitter.space, emitter.velocity, emitter.spread, emitter.least_pause,
                      emitter.most_pause, emitter.life, emitter.scale, emitter.damage);
        check_appearance(check, emitter.appearance);
        check.choice(emitter.style, Emitter::Style::Funnel);
        check.flags(emitter.burns, emitter.reverses);
    });
    check_each(tables.pieces, "piece", [&](const RecordCheck& check, uint32_t actor) {
        check.index(actor, level.actors, "actor");
    });
    check_each(tables.texts, "text", [&](const RecordCheck& check, const ScreenText& text) {
        check.range(text.letters, tables.letters, "letter");
        check.numbers(text.place, text.fade_in, text.hold, text.fade_out, text.per_letter);
        check.that(text.channel < ScreenText::kChannels, "channel");
    });
    check_owned(tables, tables.fades, "fade", [&](const RecordCheck& check, const Fade& fade) {
        check.numbers(fade.duration, fade.hold, fade.restarts_after);
        check.flags(fade.fades_in);
    });
    check_owned(tables, tables.shakes, "shake", [&](const RecordCheck& check, const Shake& shake) {
        check.numbers(shake.amplitude, shake.frequency, shake.duration, shake.radius);
        check.that(shake.frequency >= 0, "frequency");
    });
    check_each(tables.rooms, "room", [&](const RecordCheck& check, const Room& room) {
        check.numbers(room.origin, room.radius);
        check.that(room.type < Room::kTypes, "type");
    });
}

}  // namespace

void check_living_tables(const Level& level) {
    check_crowds(level.game_entities);
    check_traits(level.game_entities);
    check_later_movers(level.game_entities);
    check_monsters(level.game_entities);
    check_sights(level);
    check_each(level.shell_texture, "glow shell", [&](const RecordCheck& check, uint32_t texture) {
        check.index(texture, level.textures, "texture");
    });
    check_each(level.sequence_bounds, "sequence's bounds",
               [](const RecordCheck& check, const Box& box) { check.box(box); });
    check_each(level.currents, "current", [](const RecordCheck& check, const Current& current) {
        check.numbers_within(current.direction, 1);
    });
}

}  // namespace leafcast
