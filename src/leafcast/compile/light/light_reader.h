// What the readers of the two games' light keys share.
#pragma once

#include "leafcast/compile/plan.h"

namespace leafcast::compiler {

/// The distance that Falloff's formulas go by.
inline constexpr float kFalloffUnit = 128;
/// Far below this, the square in a falloff overflows.
inline constexpr float kLeastRate = 1e-6F;
inline constexpr float kHalfLifeExponent = 0.55F;

/// The number in the first of `keys` that the entity has.
float number_or(const Entity& entity, std::initializer_list<std::string_view> keys,
                float otherwise);
/// The colour in the first of `keys` that is not black, or else white, from 0 to 1. Quake's tools
/// take colours out of 1 or out of 255.
vec3 color_of(const Entity& entity, std::initializer_list<std::string_view> keys);
/// Reads a value such as that of Half-Life's `_light`: a grey, a colour, or a colour and its
/// brightness.
vec3 intensity_of(std::string_view text);
/// Converts a minimum light from 0 to 1 to its stored value. Half-Life's tools raise light to the
/// minimum before they apply gamma.
float half_life_floor(float part);
vec3 direction_of(float yaw, float upward_pitch);

inline float cosine_of(float degrees) {
    return std::cos(glm::radians(degrees));
}

struct LightReader {
    explicit LightReader(const Plan& its_plan);

    /// kNone if the map has none of that name.
    [[nodiscard]] uint32_t texture_named(std::string_view name) const;
    /// The direction from an entity to its `target`, if it has one.
    [[nodiscard]] std::optional<vec3> aim_of(const Entity& entity) const;
    [[nodiscard]] vec3 half_life_direction(const Entity& entity) const;
    void add_glow(const Glow& glow);

    // Half-Life's numbers are the defaults of the compilers that its mappers use (VHLT's).
    void read_half_life_world();
    void add_half_life_light(const Entity& entity);
    /// Reads any of VHLT's keys that an entity has, whatever its class. Most entities have none.
    void read_half_life_entity(const Entity& entity);

    // Quake's keys and defaults are those of ericw-tools.
    void read_quake_world();
    void add_quake_light(const Entity& entity);

    const Plan& plan;
    const Entity& world = plan.entities[0];
    std::map<std::string, uint32_t> textures{};  ///< by their names in lower case
    Lights lights{};
};

}  // namespace leafcast::compiler
