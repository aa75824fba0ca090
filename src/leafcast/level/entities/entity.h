// What every entity that acts has. Times are in seconds, and angles as in Transform::from.
#pragma once

#include <algorithm>
#include <cstring>

#include "leafcast/core/checksum.h"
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

/// What a player carries, a bit each.
struct Carried {
    static constexpr uint8_t kSilverKey = 1, kGoldKey = 2, kLongJump = 4;
    static constexpr uint8_t kFirstRune = 16, kRunes = 0xf0;
};

/// What an entity of any kind may have besides. A level of version 2 has only the defaults.
struct EntityTraits {
    vec3 angles{0};
    float health = 0;         ///< above 0, it can be damaged
    float damage = 0;         ///< to a player whom it crushes, or a second to one in its beam
    uint32_t target = kNone;  ///< the name in its `target`, for which a Retarget puts another
    /// As global_key() gives them, or 0: what it goes by on every level, and the state that it
    /// needs or sets.
    uint32_t global_name = 0, global_state = 0;
    Range texts{};  ///< the first is printed as it fires
    Range emitters{};
    Range children{};                ///< entities that are absent until it makes them
    uint8_t keys = 0;                ///< of Carried, which it takes from the player who opens it
    bool prints_when_tried = false;  ///< in vain, and not as it fires
    bool is_one_way = false;         ///< a train that cannot reverse
    Padding<1> padding{};
};

/// Of a name that levels share. It is never 0, and its two lowest bits are.
inline uint32_t global_key(std::string_view name) {
    return name.empty() ? 0 : std::max(checksum_of(std::as_bytes(std::span(name))) & ~3U, 4U);
}

}  // namespace leafcast
