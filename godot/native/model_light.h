// The light that a map gives a model.
#pragma once

#include "leafcast/runtime/models/actor_light.h"
#include "space.h"

namespace leafcast::godot {

/// The `level_light` of `shaders/parts/model.gdshaderinc`, which describes its layout.
glm::mat4 shader_light_at(const Frame& frame, vec3 origin, LightSource& source, Space space);
/// Whether a source that has been found takes no light that flickers or is switched.
bool is_steady(const Level& level, const LightSource& source);

/// Stores light probes over all the floors in a Level node, for games with no native library.
void add_light_probes(const Variant& node, const Frame& frame, Space space);

}  // namespace leafcast::godot
