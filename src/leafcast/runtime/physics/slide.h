// Moving a box along whatever it meets.
#pragma once

#include "leafcast/runtime/collision.h"

namespace leafcast {

/// A surface counts as ground if the z of its normal is at least this.
inline constexpr float kLeastGroundZ = 0.7F;
inline constexpr float kStairHeight = 18;

struct Motion {
    vec3 origin{0};
    vec3 velocity{0};
};

/// The first few brush entities that something ran into, and how hard.
class Contacts {
public:
    void add(uint32_t brush);
    [[nodiscard]] std::span<const uint32_t> brushes() const {
        return std::span(brushes_).first(count_);
    }

    vec3 thrust{0};           ///< the velocity with which it ran into them
    float landing_speed = 0;  ///< its downward speed, if it landed on the ground

private:
    std::array<uint32_t, 8> brushes_{};
    size_t count_ = 0;
};

/// Moves a hull for `seconds`, dropping the part of its velocity that runs into solids. Adds what
/// it hits to `contacts`.
Motion slide(const Collision& collision, Hull hull, Motion motion, float seconds,
             Contacts& contacts);

/// The same for something on the ground, which also climbs stairs.
Motion slide_up_stairs(const Collision& collision, Hull hull, Motion motion, float seconds,
                       Contacts& contacts);

}  // namespace leafcast
