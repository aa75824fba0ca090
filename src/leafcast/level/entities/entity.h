// What all game entities (those that act) have in common. Times are in seconds, and angles are as
// in Transform::from. An entity *fires* by sending its outputs, each of which *signals* the
// entities of one name. In any record, `owner` is the index of its entity in GameEntityTables::all.
#pragma once

#include <algorithm>
#include <cstring>

#include "leafcast/core/checksum.h"
#include "leafcast/geometry/transform.h"
#include "leafcast/level/render_mode.h"

namespace leafcast {

/// As a wait or a delay: one that never ends.
inline constexpr float kForever = -1;

/// A position and Euler angles. Unlike a Transform, it can be interpolated.
struct OriginAngles {
    vec3 origin{0};
    vec3 angles{0};

    [[nodiscard]] Transform placement() const { return Transform::from(origin, angles); }
    [[nodiscard]] OriginAngles toward(const OriginAngles& other, float part) const {
        return {origin + (other.origin - origin) * part, angles + (other.angles - angles) * part};
    }
    friend bool operator==(const OriginAngles&, const OriginAngles&) = default;
};

/// What an Output asks of the entities that it reaches.
enum class Signal : uint8_t { Toggle, On, Off, Remove };

/// When an entity sends an output.
enum class OutputEvent : uint8_t {
    Fired,    ///< it acted; a door reached its far end; a train reached this waypoint
    Leaving,  ///< a door set off from home
    Home,     ///< a door came back; a train found no way on from this waypoint
};

/// A signal that an entity sends to every entity of one name: what a `target` key becomes.
struct Output {
    uint32_t name;  ///< the number that stands for a `targetname`, as in GameEntity::name
    float delay = 0;
    Signal signal = Signal::Toggle;
    OutputEvent event = OutputEvent::Fired;
    Padding<2> padding{};
};

/// Each kind has a record of the same name, and its rules are in a file of runtime/entities.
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
    Foreign,
    Waymark,
    Exit,
    Autosave,
    Ending,
    GlobalSwitch,
    RuneGate,
    Retarget,
    Census,
    Gravity,
    Friction,
    Hurt,
    Item,
    Charger,
    Pushable,
    TrackChange,
    Monster,
    Script,
    Speech,
    Maker,
    CameraRig,
    Fade,
    Shake,
    Effect,
    CdTrack,
    Counter,
    CounterSet,
    Vehicle,
};

/// Refers to a record that is too large to lie in its GameEntity, and so has a table of its own.
template <class Record>
struct RowOf {
    static constexpr EntityKind kKind = Record::kKind;
    uint32_t row = 0;
};

/// The sounds that an entity makes: indices in Level::sounds, or kNone.
struct EntitySounds {
    uint32_t start = kNone;
    uint32_t running = kNone;
    uint32_t stop = kNone;
    uint32_t locked = kNone;
    float volume = 1;
    float attenuation = 0;  ///< as in Voice
};

/// An entity that acts. This is the part that every kind has.
struct GameEntity {
    uint32_t number = 0;  ///< its place among the map's entities

    uint32_t name = kNone;    ///< the number that stands for its `targetname`
    uint32_t master = kNone;  ///< a MultiSource entity; while that is shut, this does nothing
    uint32_t brush = kNone;   ///< in Level::brushes, where the first is the world
    uint32_t actor = kNone;   ///< in Level::actors
    std::array<std::byte, 12> own{};  ///< the record of its kind: see as() and become()
    Range outputs{};                  ///< in GameEntityTables::outputs
    /// How long a Door stays away, or another kind ignores signals after it acts. It may be
    /// kForever.
    float wait = 0;
    vec3 origin{0};
    EntitySounds sounds{};
    EntityKind kind = EntityKind::Static;
    bool starts_on = false;  ///< a Relay that starts on fires as the level starts
    bool obeys = false;      ///< tells On from Off; if not set, it takes both as Toggle
    bool by_touch = false;   ///< answers the player's touch
    bool by_hand = false;    ///< answers the player's use key
    Padding<3> padding{};

    /// Returns the record of its kind. `Record::kKind` must be the entity's kind.
    template <class Record>
    [[nodiscard]] Record as() const {
        Record record;
        if constexpr (!std::is_empty_v<Record>)
            std::memcpy(static_cast<void*>(&record), own.data(), sizeof(record));
        return record;
    }
    /// Sets its kind, and stores that kind's record.
    template <class Record>
    void become(const Record& record) {
        static_assert(sizeof(record) <= sizeof(own), "give it a table, and use RowOf");
        kind = Record::kKind;
        own = {};
        if constexpr (!std::is_empty_v<Record>) std::memcpy(own.data(), &record, sizeof(record));
    }
};

/// The bits for the keys, the long jump module and the runes that a player carries.
struct Carried {
    static constexpr uint8_t kSilverKey = 1, kGoldKey = 2, kLongJump = 4;
    static constexpr uint8_t kFirstRune = 16, kRunes = 0xf0;
};

/// Further properties that an entity of any kind may have. In a level of version 2, all are
/// defaults.
struct EntityTraits {
    vec3 angles{0};
    float health = 0;         ///< if above 0, it can be damaged
    float damage = 0;         ///< dealt to a player whom it crushes, or each second in its beam
    uint32_t target = kNone;  ///< the name in its `target` key, which a Retarget may replace
    /// Its `globalname`, by which every level knows it, and the global state that it needs or sets.
    /// Each is from global_key(), or 0 for none.
    uint32_t global_name = 0, global_state = 0;
    Range texts{};     ///< in GameEntityTables::texts; the first is printed as it fires
    Range emitters{};  ///< in GameEntityTables::emitters
    Range children{};  ///< entities that are absent until it makes them
    uint8_t keys = 0;  ///< the bits of Carried that it takes from the player who opens it
    bool prints_when_tried = false;  ///< prints when it is tried in vain, not when it fires
    bool is_one_way = false;         ///< a train that cannot reverse
    Padding<1> padding{};
};

/// A hash of a name that levels share, with its two lowest bits clear. Only "" gives 0.
inline uint32_t global_key(std::string_view name) {
    return name.empty() ? 0 : std::max(checksum_of(name) & ~3U, 4U);
}

}  // namespace leafcast
