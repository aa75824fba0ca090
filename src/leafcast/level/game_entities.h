// The entities that act, with their class names and keys worked out. A Scene and a Level share
// these records.
#pragma once

#include "leafcast/level/entities/effects.h"
#include "leafcast/level/entities/logic.h"
#include "leafcast/level/entities/monsters.h"
#include "leafcast/level/entities/movers.h"
#include "leafcast/level/entities/switches.h"
#include "leafcast/level/entities/zones.h"

namespace leafcast {

/// Calls `use(record)` with the record of an entity's kind, or with a RowOf if that kind has a
/// table. This is the only switch over the kinds, so a `use` that forgets one fails to compile.
template <class Use>
void with_record_of(const GameEntity& entity, Use use) {
    switch (entity.kind) {
    case EntityKind::Static: return use(entity.as<Static>());
    case EntityKind::Relay: return use(entity.as<Relay>());
    case EntityKind::Trigger: return use(entity.as<Trigger>());
    case EntityKind::MultiSource: return use(entity.as<MultiSource>());
    case EntityKind::Door: return use(entity.as<RowOf<Door>>());
    case EntityKind::Train: return use(entity.as<RowOf<Train>>());
    case EntityKind::Waypoint: return use(entity.as<RowOf<Waypoint>>());
    case EntityKind::Rotor: return use(entity.as<RowOf<Rotor>>());
    case EntityKind::Ambient: return use(entity.as<RowOf<Ambient>>());
    case EntityKind::Teleport: return use(entity.as<Teleport>());
    case EntityKind::Push: return use(entity.as<Push>());
    case EntityKind::PushSet: return use(entity.as<PushSet>());
    case EntityKind::PushOnce: return use(entity.as<PushOnce>());
    case EntityKind::Light: return use(entity.as<Light>());
    case EntityKind::Toggled: return use(entity.as<Toggled>());
    case EntityKind::TextureToggle: return use(entity.as<TextureToggle>());
    case EntityKind::Conveyor: return use(entity.as<Conveyor>());
    case EntityKind::Breakable: return use(entity.as<Breakable>());
    case EntityKind::Decal: return use(entity.as<Decal>());
    case EntityKind::Render: return use(entity.as<Render>());
    case EntityKind::Beam: return use(entity.as<RowOf<Beam>>());
    case EntityKind::Foreign: return use(entity.as<Foreign>());
    case EntityKind::Waymark: return use(entity.as<Waymark>());
    case EntityKind::Exit: return use(entity.as<RowOf<Exit>>());
    case EntityKind::Autosave: return use(entity.as<Autosave>());
    case EntityKind::CdTrack: return use(entity.as<CdTrack>());
    case EntityKind::Ending: return use(entity.as<Ending>());
    case EntityKind::GlobalSwitch: return use(entity.as<GlobalSwitch>());
    case EntityKind::RuneGate: return use(entity.as<RuneGate>());
    case EntityKind::Retarget: return use(entity.as<Retarget>());
    case EntityKind::Census: return use(entity.as<Census>());
    case EntityKind::Gravity: return use(entity.as<Gravity>());
    case EntityKind::Friction: return use(entity.as<Friction>());
    case EntityKind::Hurt: return use(entity.as<Hurt>());
    case EntityKind::Item: return use(entity.as<Item>());
    case EntityKind::Charger: return use(entity.as<Charger>());
    case EntityKind::Pushable: return use(entity.as<RowOf<Pushable>>());
    case EntityKind::TrackChange: return use(entity.as<RowOf<TrackChange>>());
    case EntityKind::Monster: return use(entity.as<RowOf<Monster>>());
    case EntityKind::Script: return use(entity.as<RowOf<Script>>());
    case EntityKind::Speech: return use(entity.as<RowOf<Speech>>());
    case EntityKind::Maker: return use(entity.as<RowOf<Maker>>());
    case EntityKind::CameraRig: return use(entity.as<RowOf<CameraRig>>());
    case EntityKind::Fade: return use(entity.as<RowOf<Fade>>());
    case EntityKind::Shake: return use(entity.as<RowOf<Shake>>());
    case EntityKind::Effect: return use(entity.as<Effect>());
    case EntityKind::Counter: return use(entity.as<Counter>());
    case EntityKind::CounterSet: return use(entity.as<CounterSet>());
    case EntityKind::Vehicle: return use(entity.as<RowOf<Vehicle>>());
    }
}

/// All of a level's game entities. `Table` is a vector in a Scene, and a span in a Level.
template <template <class> class Table>
struct GameEntityTables {
    Table<GameEntity> all;    ///< in the map's order
    Table<uint32_t> by_name;  ///< the indices in `all` of those that have a name, sorted by name
    Table<Output> outputs;
    Table<uint32_t> inputs;  ///< the entities that each MultiSource waits for
    Table<char> letters;     ///< the text of light patterns, exits and messages
    Table<Door> doors;
    Table<Train> trains;
    Table<Waypoint> waypoints;
    Table<Rotor> rotors;
    Table<Zone> zones;
    Table<Ambient> ambients;
    /// Each entity's initial render keys, parallel to `all`. It is empty if nothing changes them.
    Table<RenderKeys> renders;
    Table<Beam> beams;
    Table<BeamEnd> beam_ends;
    Table<EntityTraits> traits;  ///< parallel to `all`, or empty
    Table<Sensor> sensors;
    Table<WayBack> ways_back;  ///< parallel to `waypoints`, or empty
    Table<TrackChange> track_changes;
    Table<Pushable> pushables;
    Table<Vehicle> vehicles;
    Table<CameraRig> cameras;
    Table<Exit> exits;
    Table<Monster> monsters;
    Table<Script> scripts;
    Table<Casting> castings;
    Table<Cue> cues;
    Table<Speech> speeches;
    Table<uint32_t> lines;  ///< the sounds that speeches pick from
    Table<Maker> makers;
    Table<Emitter> emitters;
    Table<uint32_t> pieces;  ///< actors, which are hidden until an emitter throws them
    Table<ScreenText> texts;
    Table<Fade> fades;
    Table<Shake> shakes;
    Table<Room> rooms;

    [[nodiscard]] const EntityTraits& traits_of(uint32_t entity) const {
        static constexpr EntityTraits kUsual;
        return traits.empty() ? kUsual : traits[entity];
    }

    [[nodiscard]] std::string_view text_of(Range run) const {
        return {letters.data() + run.first, run.count};
    }

    /// The index in `all` for an entity's number in the map, or kNone if that entity does not act.
    [[nodiscard]] uint32_t of_entity(uint32_t entity) const {
        const auto found = std::ranges::lower_bound(all, entity, {}, &GameEntity::number);
        return found != all.end() && found->number == entity
                   ? static_cast<uint32_t>(found - all.begin())
                   : kNone;
    }

    /// The indices in `all` of the entities that have that name.
    [[nodiscard]] std::span<const uint32_t> named(uint32_t name) const {
        const auto name_of = [&](uint32_t entity) { return all[entity].name; };
        return {std::ranges::lower_bound(by_name, name, {}, name_of),
                std::ranges::upper_bound(by_name, name, {}, name_of)};
    }

    /// Calls `visit(tag, table)` for each table, in their stored order.
    template <class Self, class Visit>
    static void for_each_table_of(Self& self, Visit&& visit) {
        visit("ENTS", self.all);
        visit("ENAM", self.by_name);
        visit("OUTP", self.outputs);
        visit("INPT", self.inputs);
        visit("PATT", self.letters);
        visit("DOOR", self.doors);
        visit("TRAI", self.trains);
        visit("WAYP", self.waypoints);
        visit("ROTO", self.rotors);
        visit("ZONE", self.zones);
        visit("AMBI", self.ambients);
        visit("REND", self.renders);
        visit("BEAM", self.beams);
        visit("BEND", self.beam_ends);
        visit("TRTS", self.traits);
        visit("SENS", self.sensors);
        visit("WAYB", self.ways_back);
        visit("TCHG", self.track_changes);
        visit("PUSH", self.pushables);
        visit("VEHI", self.vehicles);
        visit("CAMS", self.cameras);
        visit("EXIT", self.exits);
        visit("MONS", self.monsters);
        visit("SCRI", self.scripts);
        visit("CAST", self.castings);
        visit("CUES", self.cues);
        visit("SPCH", self.speeches);
        visit("LINE", self.lines);
        visit("MAKE", self.makers);
        visit("EMIT", self.emitters);
        visit("PIEC", self.pieces);
        visit("TEXT", self.texts);
        visit("FADE", self.fades);
        visit("SHAK", self.shakes);
        visit("ROOM", self.rooms);
    }
};

}  // namespace leafcast
