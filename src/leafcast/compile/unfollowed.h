// Warnings about a source, one for each kind of thing.
#pragma once

#include "leafcast/formats/map_source.h"

namespace leafcast::compiler {

/// Warns of the keys and classes that other compilers heed and this one does not.
void warn_of_unfollowed(std::span<const MapEntity> entities, Warnings& warnings);

/// Appends `each` to `warnings`. Those that differ only in their opening "line N: " or "entity N: "
/// become one, which lists the first few places.
void add_gathered(const Warnings& each, Warnings& warnings);

}  // namespace leafcast::compiler
