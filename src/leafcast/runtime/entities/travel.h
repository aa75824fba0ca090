// What crosses from level to level.
#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// A map's, a landmark's or a target's. The games keep no more than 32 letters of those.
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

/// All that goes from one level to the next. It refers to nothing of the one that it has left.
struct Traveller {
    /// An entity with a `globalname`, which takes the place of its namesake.
    struct Luggage {
        uint32_t global_name = 0;
        OriginAngles middle;  ///< of its box, from the landmark
        uint32_t wait = 0;    ///< steps
        float health = 0;
        DoorState door;    ///< with `elapsed` as a part of its journey
        TrainState train;  ///< with its waypoints as the global_key() of their names
        EntityKind kind = EntityKind::Static;
        bool on = false;
    };
    static constexpr size_t kMostLuggage = 64;

    Player player;  ///< from the landmark
    Globals globals;
    ShortName landmark;  ///< empty if the last level had none
    ShortName greeting;  ///< as in Exit
    float delay = 0;
    std::array<Luggage, kMostLuggage> luggage{};
    uint32_t luggage_count = 0;
};

/// The number by which outputs know a `targetname`, or kNone.
uint32_t name_in(const EntityStates& game, std::string_view name);

/// Whether a box touches one of the transition volumes of that name, or there are none.
bool is_in_transition(const EntityStates& game, std::string_view landmark, const Box& box);

Traveller depart(const EntityStates& game, std::string_view landmark);

/// Gives the level all that was brought but the player. Returns where the landmark is, if both
/// levels have it.
std::optional<vec3> unpack(EntityStates& game, const Traveller& traveller);

/// Where Quake starts one who comes back with a rune, as an eye.
std::optional<Camera> second_start(const EntityStates& game);

}  // namespace leafcast
