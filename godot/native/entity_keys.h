// An entity's keys and name, as a node has them.
#pragma once

#include "leafcast/formats/fgd.h"
#include "leafcast/scene/scene.h"
#include "variant.h"

namespace leafcast::godot {

/// As text.
Variant keys_of(const Entity& entity);

/// Those that its class defines, as their types say and with their defaults. Nil if it defines
/// none.
Variant typed_keys_of(const Entity& entity, const ClassDefaults& definitions);

/// For each entity's node: `CLASS_NAME_0` for the only one of its class with its name, and for any
/// other its place instead of the 0. So no name depends on the order or the count of the rest.
std::vector<std::string> lasting_names(const Scene& scene);
/// `CLASS_NAME_N`, where N is a brush's model or a count of the others.
std::vector<std::string> numbered_names(const Scene& scene);

}  // namespace leafcast::godot
