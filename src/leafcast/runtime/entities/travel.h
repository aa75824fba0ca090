// What crosses from level to level.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// The name of a map, a landmark or a target, cut to 64 letters. The games keep no more than 32.
class ShortName {
public:
    ShortName() = default;
    explicit ShortName(std::string_view text) {
        std::copy_n(text.begin(), std::min(text.size(), letters_.size()), letters_.begin());
    }

    [[nodiscard]] std::string_view view() const {
        return {letters_.begin(), std::ranges::find(letters_, '\0')};
    }
    friend bool operator==(const ShortName&, const ShortName&) = default;

private:
    std::array<char, 64> letters_{};
};

/// All that goes from one level to the next. It holds no reference into the level that was left.
struct Traveller {
    /// The state of an entity with a `globalname`, which its namesake in the next level takes over.
    struct Luggage {
        uint32_t global_name = 0;
        OriginAngles middle;  ///< the centre of its box, relative to the landmark, and its angles
        uint32_t wait = 0;    ///< steps until it is ready
        float health = 0;
        DoorState door;    ///< with `elapsed` as a share of its journey
        TrainState train;  ///< with its waypoints as the global_key() of their names
        EntityKind kind = EntityKind::Static;
        bool on = false;
    };
    static constexpr size_t kMostLuggage = 64;

    Player player;  ///< with its origin relative to the landmark
    Globals globals;
    ShortName landmark;  ///< empty if the last level had none
    ShortName greeting;  ///< the name to signal on arrival, after `delay` seconds
    float delay = 0;
    std::array<Luggage, kMostLuggage> luggage{};
    uint32_t luggage_count = 0;
};

/// The number by which outputs know a `targetname`, or kNone.
uint32_t name_in(const EntityStates& game, std::string_view name);

/// Whether a box touches one of the transition volumes of that name, or there are none.
bool is_in_transition(const EntityStates& game, std::string_view landmark, const Box& box);

/// Gathers what goes to the next level, relative to the landmark of that name.
Traveller depart(const EntityStates& game, std::string_view landmark);

/// Applies all that a traveller has brought, except the player. Returns the landmark's origin, if
/// both levels have it.
std::optional<vec3> unpack(EntityStates& game, const Traveller& traveller);

/// The camera at Quake's second start, if the player carries a rune and the map has one.
std::optional<Camera> second_start(const EntityStates& game);

}  // namespace leafcast
