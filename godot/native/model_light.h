// The light that a map gives a model.
#pragma once

#include "leafcast/runtime/models/actor_light.h"
#include "space.h"

namespace leafcast::godot {

/// For `shaders/parts/model.gdshaderinc`, which says what it holds.
glm::mat4 shader_light_at(const Frame& frame, vec3 origin, LightSource& source, Space space);
/// Whether a source that has been found takes no light that flickers or is switched.
bool is_steady(const Level& level, const LightSource& source);

/// Gives a Level node that light over all its floors, for a game with no native library.
void add_light_probes(const Variant& node, const Frame& frame, Space space);

}  // namespace leafcast::godot
