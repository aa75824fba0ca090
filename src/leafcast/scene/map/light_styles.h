#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

struct SwitchedLight {
    uint32_t style;
    std::string_view pattern;  ///< while it is on
    bool starts_on;
};

/// Returns nothing unless the entity is a light that the compiler gave a style of its own.
std::optional<SwitchedLight> switched_light(const Entity& entity);

/// Sets the light styles: the games' own patterns, and those of switched lights as they start.
void build_light_styles(Scene& scene);

}  // namespace leafcast
