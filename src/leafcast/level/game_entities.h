// The entities that act, with their class names and keys worked out. A Scene and a Level share
// these records. Times are in seconds, and angles as in Transform::from.
#pragma once

#include <algorithm>
#include <cstring>

#include "leafcast/geometry/transform.h"
#include "leafcast/level/render_mode.h"

namespace leafcast {

/// As a wait: it never ends.
inline constexpr float kForever = -1;

/// A placement in the form in which it can be turned and blended.
struct OriginAngles {
    vec3 origin{0};
    vec3 angles{0};

    [[nodiscard]] Transform placement() const { return Transform::from(origin, angles); }
    [[nodiscard]] OriginAngles toward(const OriginAngles& other, float part) const {
        return {origin + (other.origin - origin) * part, angles + (other.angles - angles) * part};
    }
    friend bool operator==(const OriginAngles&, const OriginAngles&) = default;
};

enum class Signal : uint8_t { Toggle, On, Off, Remove };

/// When an entity sends an output.
enum class OutputEvent : uint8_t {
    Fired,    ///< it acted; a door reached its far end; a train reached this waypoint
    Leaving,  ///< a door set off from home
    Home,     ///< a door came back; a train found no way on from this waypoint
};

/// A signal to every entity of one name.
struct Output {
    uint32_t name;
    float delay = 0;
    Signal signal = Signal::Toggle;
    OutputEvent event = OutputEvent::Fired;
    Padding<2> padding{};
};

/// Each has a record of the same name, and a file of runtime/entities.
enum class EntityKind : uint8_t {
    Static,
    Relay,
    Trigger,
    MultiSource,
    Door,
    Train,
    Waypoint,
    Rotor,
    Ambient,
    Teleport,
    Push,
    PushSet,
    PushOnce,
    Light,
    Toggled,
    TextureToggle,
    Conveyor,
    Breakable,
    Decal,
    Render,
    Beam,
};

/// Can only be removed.
struct Static {
    static constexpr EntityKind kKind = EntityKind::Static;
};

/// Fires each time that it has been signalled or touched `count` times.
struct Relay {
    static constexpr EntityKind kKind = EntityKind::Relay;
    uint32_t count = 0;
};

/// Fires when the player touches it, and is deaf to other entities.
struct Trigger {
    static constexpr EntityKind kKind = EntityKind::Trigger;
};

/// Is open while each of its inputs has toggled it on, and fires as it opens.
struct MultiSource {
    static constexpr EntityKind kKind = EntityKind::MultiSource;
    Padding<4> padding{};
    Range inputs{};  ///< in GameEntityTables::inputs
};

/// Puts a player who enters its Zone somewhere else.
struct Teleport {
    static constexpr EntityKind kKind = EntityKind::Teleport;
};

/// Carries a player who is in its Zone along.
struct Push {
    static constexpr EntityKind kKind = EntityKind::Push;
};

/// Sets the velocity of a player who is in its Zone.
struct PushSet {
    static constexpr EntityKind kKind = EntityKind::PushSet;
};

/// Adds to the velocity of a player who enters its Zone.
struct PushOnce {
    static constexpr EntityKind kKind = EntityKind::PushOnce;
};

/// Switches a light style.
struct Light {
    static constexpr EntityKind kKind = EntityKind::Light;
    uint32_t style = 0;
    Range pattern{};  ///< in GameEntityTables::letters, for while it is on
};

/// A brush or a sprite that comes and goes.
struct Toggled {
    static constexpr EntityKind kKind = EntityKind::Toggled;
    uint32_t brush_is_seen = 0;  ///< 0 for one that only blocks the way
};

/// A brush that changes its textures, and passes that on.
struct TextureToggle {
    static constexpr EntityKind kKind = EntityKind::TextureToggle;
};

/// A conveyor that a signal reverses.
struct Conveyor {
    static constexpr EntityKind kKind = EntityKind::Conveyor;
};

/// Fires, and is gone.
struct Breakable {
    static constexpr EntityKind kKind = EntityKind::Breakable;
};

/// Appears when it is signalled.
struct Decal {
    static constexpr EntityKind kKind = EntityKind::Decal;
    uint32_t texture = 0;
};

/// Gives some of its own render keys to every entity of one name. Its keys and theirs are in
/// GameEntityTables::renders.
struct Render {
    static constexpr EntityKind kKind = EntityKind::Render;
    uint32_t target = kNone;  ///< a name
    bool gives_effect = true, gives_amount = true, gives_mode = true, gives_color = true;
};

/// Stands for a record that is too large to lie in its GameEntity, and has a table of its own.
template <class Record>
struct RowOf {
    static constexpr EntityKind kKind = Record::kKind;
    uint32_t row = 0;
};

/// Indices of sounds, or kNone.
struct EntitySounds {
    uint32_t start = kNone;
    uint32_t running = kNone;
    uint32_t stop = kNone;
    uint32_t locked = kNone;
    float volume = 1;
    float attenuation = 0;  ///< as in Voice
};

/// What every entity that acts has.
struct GameEntity {
    uint32_t number = 0;  ///< in the map

    uint32_t name = kNone;
    uint32_t master = kNone;  ///< a MultiSource: while that is shut, this does nothing
    uint32_t brush = kNone;   ///< in the level's brushes, where the first is the world
    uint32_t actor = kNone;
    std::array<std::byte, 12> own{};  ///< the record of its kind: see as() and become()
    Range outputs{};
    /// How long a Door stays away, or another kind is deaf after it acts. It may be kForever.
    float wait = 0;
    vec3 origin{0};
    EntitySounds sounds{};
    EntityKind kind = EntityKind::Static;
    bool starts_on = false;  ///< a Relay that does fires as the level starts
    bool obeys = false;      ///< minds On and Off; to the others every signal is a Toggle
    bool by_touch = false;
    bool by_hand = false;  ///< answers the player's use key
    Padding<3> padding{};

    /// It must be of that kind.
    template <class Record>
    [[nodiscard]] Record as() const {
        Record record;
        if constexpr (!std::is_empty_v<Record>)
            std::memcpy(static_cast<void*>(&record), own.data(), sizeof(record));
        return record;
    }
    template <class Record>
    void become(const Record& record) {
        static_assert(sizeof(record) <= sizeof(own), "give it a table, and use RowOf");
        kind = Record::kKind;
        own = {};
        if constexpr (!std::is_empty_v<Record>) std::memcpy(own.data(), &record, sizeof(record));
    }
};

/// A brush that goes between two places.
struct Door {
    static constexpr EntityKind kKind = EntityKind::Door;

    enum class Role : uint8_t { Door, Button, Platform };

    uint32_t owner = 0;
    OriginAngles home{}, away{};
    /// Of a secret door, which first backs off this far from home and rests there for a second.
    vec3 detour{0};
    float speed = 1;        ///< in units or degrees a second
    Box field{};            ///< a player in here sends it away, and keeps it there
    uint32_t team = kNone;  ///< doors of one team set off, and turn back, together
    Role role = Role::Door;
    bool toggles = false;      ///< stays away until it is signalled again
    bool eager = false;        ///< sets off again even while it returns
    bool either_way = false;   ///< swings away from the player
    bool turns_back = false;   ///< when the player is in its way; the others wait
    bool starts_away = false;  ///< and stays until it is signalled
    Padding<2> padding{};
};

/// A place on the path of trains.
struct Waypoint {
    static constexpr EntityKind kKind = EntityKind::Waypoint;

    uint32_t owner = 0;
    uint32_t next = kNone;
    uint32_t branch = kNone;  ///< taken while its entity is off. With none, off closes it
    float wait = 0;           ///< kForever holds a train until it is signalled
    float speed = 0;          ///< from here on, unless the player drives; 0 leaves it
    bool jumps = false;       ///< a train comes here at once
    Padding<3> padding{};
};

/// A brush that follows waypoints.
struct Train {
    static constexpr EntityKind kKind = EntityKind::Train;

    uint32_t owner = 0;
    uint32_t waypoint = 0;  ///< where it starts
    OriginAngles start{};
    float speed = 0;
    float start_speed = 0;  ///< if it starts on
    float look_ahead = 0;   ///< above 0, it turns its back to the path this far ahead
    bool pitches = false;
    bool unstoppable = false;  ///< by a signal
    Padding<2> padding{};
};

/// A brush that spins, or with `swing` is a pendulum.
struct Rotor {
    static constexpr EntityKind kKind = EntityKind::Rotor;

    uint32_t owner = 0;
    OriginAngles start{};
    vec3 axis{0};        ///< which of its angles change, and which way
    float speed = 0;     ///< at most, in degrees a second
    float quickens = 0;  ///< parts of that speed gained a second
    float slows = 0;     ///< and lost; a pendulum loses this part all the time
    float swing = 0;     ///< in degrees, from end to end
};

/// The space in which an entity feels the player.
struct Zone {
    uint32_t owner = 0;
    Box bounds{};
    /// A velocity; where a teleport puts the feet; or the way to face to fire a Relay, if not 0.
    vec3 vector{0};
    vec3 angles{0};         ///< after a teleport
    float speed = 0;        ///< likewise
    bool is_a_box = false;  ///< its brush's shape does not count
    bool on_cue = false;    ///< works only just after a signal
    Padding<2> padding{};
};

/// A sound in its place. Pitch and volume are 1 as recorded.
struct Ambient {
    static constexpr EntityKind kKind = EntityKind::Ambient;

    enum class Wave : uint8_t { None, Square, Zigzag, Random };

    /// From `start` to `full` when it is turned on, and back when it is turned off.
    struct Ramp {
        float start = 1, full = 1;
        float rise = 0, fall = 0;  ///< a second; 0 for at once
        float wobble = 0;          ///< how far the wave takes it each way
    };

    uint32_t owner = 0;
    Ramp pitch{}, volume{};
    float wave_frequency = 0;
    uint32_t gears = 0;  ///< above 0, each signal raises the pitch instead of turning it off
    Wave wave = Wave::None;
    bool one_shot = false;  ///< each signal plays it anew
    bool endless = false;   ///< plays from the start, whatever its entity is
    Padding<1> padding{};
};

/// A ribbon of light between two points: steady while it is on, or in strikes.
struct Beam {
    static constexpr EntityKind kKind = EntityKind::Beam;

    enum class Shade : uint8_t { Even, FromStart, ToEnd };

    uint32_t owner = 0;
    uint32_t sprite = 0;  ///< among the level's models
    /// In GameEntityTables::beam_ends, to be picked from. With none, a strike finds a wall.
    Range starts{}, ends{};
    float half_width = 0;
    float noise = 0;   ///< `NoiseAmplitude` over 100
    float scroll = 0;  ///< `TextureScroll` over 10
    float first_frame = 0, frame_rate = 0;
    float life = 0;    ///< of a strike; 0 for a steady beam
    float pause = 0;   ///< between strikes
    float radius = 0;  ///< within which it finds a wall
    Shade shade = Shade::Even;
    bool is_laser = false;  ///< stops at the first solid, where its entity's actor goes
    bool pauses_at_random = false;
    bool toggles = true;  ///< if not, it is deaf once it has started to strike
};

struct BeamEnd {
    vec3 origin{0};
    uint32_t brush = kNone, actor = kNone;  ///< that it goes with, if any
};

/// Calls `use(record)` with the record of an entity's kind: a RowOf, if that has a table. This is
/// the one switch over the kinds, so a kind that any `use` has forgotten fails to compile.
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
    }
}

template <template <class> class Table>
struct GameEntityTables {
    Table<GameEntity> all;    ///< in the order of their entities
    Table<uint32_t> by_name;  ///< those that have one, sorted by it
    Table<Output> outputs;
    Table<uint32_t> inputs;  ///< entities
    Table<char> letters;
    Table<Door> doors;
    Table<Train> trains;
    Table<Waypoint> waypoints;
    Table<Rotor> rotors;
    Table<Zone> zones;
    Table<Ambient> ambients;
    Table<RenderKeys> renders;  ///< beside `all`, as each starts; none if nothing changes them
    Table<Beam> beams;
    Table<BeamEnd> beam_ends;

    /// The entity of one of the map's entities, or kNone.
    [[nodiscard]] uint32_t of_entity(uint32_t entity) const {
        const auto found = std::ranges::lower_bound(all, entity, {}, &GameEntity::number);
        return found != all.end() && found->number == entity
                   ? static_cast<uint32_t>(found - all.begin())
                   : kNone;
    }

    [[nodiscard]] std::span<const uint32_t> named(uint32_t name) const {
        const auto name_of = [&](uint32_t entity) { return all[entity].name; };
        return {std::ranges::lower_bound(by_name, name, {}, name_of),
                std::ranges::upper_bound(by_name, name, {}, name_of)};
    }

    /// Calls `visit(tag, table)` for each.
    template <class Visit>
    void for_each_table(Visit&& visit) {
        visit("ENTS", all);
        visit("ENAM", by_name);
        visit("OUTP", outputs);
        visit("INPT", inputs);
        visit("PATT", letters);
        visit("DOOR", doors);
        visit("TRAI", trains);
        visit("WAYP", waypoints);
        visit("ROTO", rotors);
        visit("ZONE", zones);
        visit("AMBI", ambients);
        visit("REND", renders);
        visit("BEAM", beams);
        visit("BEND", beam_ends);
    }
};

}  // namespace leafcast
