// The entities that act, with their class names and keys worked out. A Scene and a Level share
// these records. Times are in seconds, and angles as in Transform::from.
#pragma once

#include <algorithm>

#include "leafcast/core/table_set.h"
#include "leafcast/geometry/transform.h"
#include "leafcast/level/kinds.h"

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

enum class EntityKind : uint8_t {
    Static,         ///< can only be removed
    Relay,          ///< fires when it has been signalled or touched `count` times
    Trigger,        ///< a Relay that only the player sets off
    MultiSource,    ///< open while each of its inputs has toggled it on; fires as it opens
    Door,           ///< has a Door: so do buttons and platforms
    Train,          ///< has a Train
    Waypoint,       ///< has a Waypoint
    Rotor,          ///< has a Rotor
    Ambient,        ///< has an Ambient
    Teleport,       ///< has a Zone, as do the next three and whatever else is walked into
    Push,           ///< carries the player along
    PushSet,        ///< sets the player's velocity
    PushOnce,       ///< adds to it
    Light,          ///< switches a light style
    Toggled,        ///< a brush or sprite that comes and goes
    TextureToggle,  ///< a brush that changes its textures, and passes that on
    Conveyor,       ///< a conveyor, which a signal reverses
    Breakable,      ///< fires, and is gone
    Decal,          ///< appears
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

struct GameEntity {
    uint32_t number = 0;
    uint32_t name = kNone;
    uint32_t master = kNone;  ///< a MultiSource: while that is shut, this does nothing
    uint32_t brush = kNone;   ///< in the level's brushes, where the first is the world
    uint32_t actor = kNone;
    /// In the table of its kind. A Light's style, a Decal's texture, a Relay's count, or 0 for a
    /// Toggled that is never seen.
    uint32_t detail = 0;
    Range list{};  ///< a MultiSource's `inputs`, or a Light's `letters`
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
};

/// A brush that goes between two places.
struct Door {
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

struct Waypoint {
    uint32_t owner = 0;
    uint32_t next = kNone;
    uint32_t branch = kNone;  ///< taken while its entity is off. With none, off closes it
    float wait = 0;           ///< kForever holds a train until it is signalled
    float speed = 0;          ///< from here on, unless the player drives; 0 leaves it
    bool jumps = false;       ///< a train comes here at once
    Padding<3> padding{};
};

struct Train {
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
    uint32_t owner = 0;
    OriginAngles start{};
    vec3 axis{0};        ///< which of its angles change, and which way
    float speed = 0;     ///< at most, in degrees a second
    float quickens = 0;  ///< parts of that speed gained a second
    float slows = 0;     ///< and lost; a pendulum loses this part all the time
    float swing = 0;     ///< in degrees, from end to end
};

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

template <template <class> class Table>
struct GameEntityTables : TableSet<GameEntityTables<Table>> {
    static constexpr size_t kTables = 11;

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

    template <class Self, class Use>
    static void with_tables(Self& self, Use use) {
        use(self.all, self.by_name, self.outputs, self.inputs, self.letters, self.doors,
            self.trains, self.waypoints, self.rotors, self.zones, self.ambients);
    }
};

}  // namespace leafcast
