// An entity's keys and name, as a node has them.
#pragma once

#include "leafcast/formats/fgd.h"
#include "leafcast/scene/scene.h"
#include "variant.h"

namespace leafcast::godot {

/// A dictionary of an entity's keys, with their values as text.
Variant keys_of(const Entity& entity);

/// A dictionary of the keys that the entity's class has in the FGD, converted to their types, with
/// defaults for those that it lacks. Nil if the FGD gives the class no keys.
Variant typed_keys_of(const Entity& entity, const ClassDefaults& definitions);

/// The name of each entity's node: `CLASS_NAME_0` if no other entity has its class and targetname,
/// and otherwise its position in place of the 0. So no name depends on the order or the number of
/// the other entities.
std::vector<std::string> lasting_names(const Scene& scene);
/// Names of the form `CLASS_NAME_N`, where N is a brush's model, or counts the point entities.
std::vector<std::string> numbered_names(const Scene& scene);

}  // namespace leafcast::godot
