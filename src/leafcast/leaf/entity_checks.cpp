#include "leafcast/base/crowding.h"
#include "leafcast/leaf/level_checks.h"

namespace leafcast {
namespace {

/// Of the record of an entity's kind.
struct KindCheck {
    const Level& level;
    const RecordCheck& check;
    const GameEntity& entity;
    const GameEntities& tables = level.game_entities;

    void needs_a_brush() const { check.that(entity.brush != kNone, "brush"); }

    template <class Table>
    void owns(uint32_t row, const Table& table) const {
        check.index(row, table, "row");
        check.that(table[row].owner == static_cast<size_t>(&entity - tables.all.data()), "owner");
    }

    void operator()(RowOf<Door> door) const { check.index(door.row, tables.doors, "door"); }
    void operator()(RowOf<Train> train) const { check.index(train.row, tables.trains, "train"); }
    void operator()(RowOf<Waypoint> waypoint) const {
        check.index(waypoint.row, tables.waypoints, "waypoint");
    }
    void operator()(RowOf<Rotor> rotor) const { check.index(rotor.row, tables.rotors, "rotor"); }
    void operator()(RowOf<Ambient> ambient) const {
        check.index(ambient.row, tables.ambients, "ambient");
    }
    void operator()(RowOf<Beam> beam) const { check.index(beam.row, tables.beams, "beam"); }
    void operator()(RowOf<Exit> record) const { owns(record.row, tables.exits); }
    void operator()(RowOf<Pushable> record) const { owns(record.row, tables.pushables); }
    void operator()(RowOf<Vehicle> record) const { owns(record.row, tables.vehicles); }
    void operator()(RowOf<TrackChange> record) const { owns(record.row, tables.track_changes); }
    void operator()(RowOf<Monster> record) const { owns(record.row, tables.monsters); }
    void operator()(RowOf<Script> record) const { owns(record.row, tables.scripts); }
    void operator()(RowOf<Speech> record) const { owns(record.row, tables.speeches); }
    void operator()(RowOf<Maker> record) const { owns(record.row, tables.makers); }
    void operator()(RowOf<CameraRig> record) const { owns(record.row, tables.cameras); }
    void operator()(RowOf<Fade> record) const { owns(record.row, tables.fades); }
    void operator()(RowOf<Shake> record) const { owns(record.row, tables.shakes); }
    void operator()(Breakable breakable) const {
        check.flags(breakable.by_impact, breakable.by_weight);
    }
    void operator()(Waymark marker) const { check.choice(marker.role, Waymark::Role::SecondStart); }
    void operator()(GlobalSwitch global) const {
        check.choice(global.gives, GlobalState::Dead);
        check.choice(global.first, GlobalState::Dead);
        check.flags(global.toggles, global.sets_first);
    }
    void operator()(RuneGate gate) const {
        needs_a_brush();
        check.flags(gate.opens);
    }
    void operator()(Retarget /*any names are sound*/) const {}
    void operator()(Census /*census*/) const { needs_a_brush(); }
    void operator()(Gravity gravity) const { check.numbers(gravity.share); }
    void operator()(Friction friction) const {
        check.numbers(friction.share);
        check.that(friction.share >= 0, "friction");
    }
    void operator()(Hurt hurt) const {
        check.numbers(hurt.amount);
        check.flags(hurt.fires_once);
    }
    void operator()(Item item) const { check.choice(item.power, Item::Power::Air); }
    void operator()(Charger charger) const {
        needs_a_brush();
        check.flags(charger.gives_armor);
    }
    void operator()(Effect effect) const {
        check.numbers(effect.least_wait, effect.most_wait);
        check.flags(effect.repeats);
    }
    void operator()(Render render) const {
        check.that(!tables.renders.empty(), "render keys");
        check.flags(render.gives_effect, render.gives_amount, render.gives_mode,
                    render.gives_color);
    }
    void operator()(Decal decal) const { check.index(decal.texture, level.textures, "texture"); }
    void operator()(MultiSource source) const {
        check.range(source.inputs, tables.inputs, "input");
    }
    void operator()(Light light) const {
        check.that(light.style < kLightStyles, "style");
        check.range(light.pattern, tables.letters, "pattern");
    }
    void operator()(Toggled /*toggled*/) const {
        if (entity.actor == kNone) needs_a_brush();
    }
    void operator()(TextureToggle /*toggle*/) const { needs_a_brush(); }
    void operator()(Conveyor /*conveyor*/) const { needs_a_brush(); }
    void operator()(Relay /*any count is sound*/) const {}
    void operator()(Counter counter) const { check.flags(counter.resets); }
    void operator()(CounterSet /*any value is sound*/) const {}
    void operator()(CdTrack /*any track is sound*/) const {}
    template <class Record>
    requires std::is_empty_v<Record>
    void operator()(Record /*nothing*/) const {}
};

void check_game_entity(const Level& level, const RecordCheck& check, const GameEntity& entity) {
    const GameEntities& game_entities = level.game_entities;

    check.flags(entity.starts_on, entity.obeys, entity.by_touch, entity.by_hand);
    check.numbers(entity.wait, entity.origin, entity.sounds.volume, entity.sounds.attenuation);
    check.index_or_none(entity.master, game_entities.all, "master");
    check.that(
        entity.master == kNone || game_entities.all[entity.master].kind == EntityKind::MultiSource,
        "master");
    check.index_or_none(entity.brush, level.brushes, "brush");
    check.index_or_none(entity.actor, level.actors, "actor");
    check.range(entity.outputs, game_entities.outputs, "output");
    bool is_known = false;
    with_record_of(entity, [&](auto record) {
        is_known = true;
        KindCheck{level, check, entity}(record);
    });
    check.that(is_known, "kind");
}

void check_movers(const GameEntities& game_entities) {
    const auto check_brush = [&](const RecordCheck& check, uint32_t entity) {
        check.index(entity, game_entities.all, "entity");
        check.that(game_entities.all[entity].brush != kNone, "brush");
    };
    check_each(game_entities.doors, "door", [&](const RecordCheck& check, const Door& door) {
        check_brush(check, door.owner);
        check.numbers(door.home, door.away, door.detour, door.speed);
        check.box(door.field);
        check.that(door.speed > 0, "speed");
        check.choice(door.role, Door::Role::Platform);
        check.flags(door.toggles, door.eager, door.either_way, door.turns_back, door.starts_away);
    });
    check_each(game_entities.waypoints, "waypoint",
               [&](const RecordCheck& check, const Waypoint& waypoint) {
                   check.index(waypoint.owner, game_entities.all, "entity");
                   for (const uint32_t way : {waypoint.next, waypoint.branch})
                       check.index_or_none(way, game_entities.waypoints, "way on");
                   check.numbers(waypoint.wait, waypoint.speed);
                   check.flags(waypoint.jumps);
               });
    check_each(game_entities.trains, "train", [&](const RecordCheck& check, const Train& train) {
        check_brush(check, train.owner);
        check.index(train.waypoint, game_entities.waypoints, "waypoint");
        check.numbers(train.start, train.speed, train.start_speed, train.look_ahead);
        check.that(train.speed >= 0 && train.start_speed >= 0, "speed");
        check.flags(train.pitches, train.unstoppable);
    });
    check_each(game_entities.rotors, "rotor", [&](const RecordCheck& check, const Rotor& rotor) {
        check_brush(check, rotor.owner);
        check.numbers(rotor.start, rotor.axis, rotor.speed, rotor.quickens, rotor.slows,
                      rotor.swing);
    });
}

void check_effects(const Level& level) {
    const GameEntities& tables = level.game_entities;
    RecordCheck("header", 0)
        .that(tables.renders.size() == tables.all.size() ||
                  (tables.renders.empty() && tables.beams.empty()),
              "count of render keys");
    check_each(tables.renders, "render keys", check_render_keys<RecordCheck>);
    check_limit(tables.beams.size(), limits::kBeams, "beams");
    check_each(tables.beams, "beam", [&](const RecordCheck& check, const Beam& beam) {
        check.index(beam.owner, tables.all, "entity");
        check.that(has_sprite_at(level, beam.sprite), "sprite");
        for (const Range ends : {beam.starts, beam.ends})
            check.range(ends, tables.beam_ends, "end");
        check.that(beam.life > 0 || (beam.starts.count > 0 && beam.ends.count > 0), "end");
        check.numbers(beam.half_width, beam.noise, beam.scroll, beam.first_frame, beam.frame_rate,
                      beam.life, beam.pause, beam.radius);
        check.choice(beam.shade, Beam::Shade::ToEnd);
        check.flags(beam.is_laser, beam.pauses_at_random, beam.toggles, beam.is_ring,
                    beam.sparks_at_start, beam.sparks_at_end);
    });
    check_each(tables.beam_ends, "beam's end", [&](const RecordCheck& check, const BeamEnd& end) {
        check.numbers(end.origin);
        check.index_or_none(end.brush, level.brushes, "brush");
        check.index_or_none(end.actor, level.actors, "actor");
    });
}

}  // namespace

void check_game_entities(const Level& level) {
    const GameEntities& game_entities = level.game_entities;
    check_each(game_entities.all, "entity",
               [&](const RecordCheck& check, const GameEntity& entity) {
                   check_game_entity(level, check, entity);
               });
    check_each(game_entities.by_name, "name", [&](const RecordCheck& check, uint32_t entity) {
        check.index(entity, game_entities.all, "entity");
    });
    check_each(game_entities.outputs, "output", [](const RecordCheck& check, const Output& output) {
        check.numbers(output.delay);
        check.choice(output.signal, Signal::Remove);
        check.choice(output.event, OutputEvent::Home);
    });
    check_links(game_entities);
    const auto decals = static_cast<size_t>(
        std::ranges::count(game_entities.all, EntityKind::Decal, &GameEntity::kind));
    check_traces(level.brushes.size() - 1, level.actors.size() + decals);  // less the world
    check_movers(game_entities);
    check_effects(level);
    check_living_tables(level);
    check_each(game_entities.zones, "zone", [&](const RecordCheck& check, const Zone& zone) {
        check.index(zone.owner, game_entities.all, "entity");
        check.flags(zone.is_a_box, zone.on_cue);
        check.that(zone.is_a_box || game_entities.all[zone.owner].brush != kNone, "brush");
        check.box(zone.bounds);
        check.numbers(zone.vector, zone.angles, zone.speed);
    });
    check_each(game_entities.ambients, "ambient",
               [&](const RecordCheck& check, const Ambient& ambient) {
                   check.index(ambient.owner, game_entities.all, "entity");
                   check.numbers(ambient.pitch, ambient.volume, ambient.wave_frequency);
                   check.choice(ambient.wave, Ambient::Wave::Random);
                   check.flags(ambient.one_shot, ambient.endless);
               });
}

}  // namespace leafcast
