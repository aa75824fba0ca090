// The level that a map's scene carries, for the native library to run.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/level/level.h"
#include "variant.h"

namespace leafcast::godot {

/// For each actor, whether it has no node, so that a running level draws it among the effects.
std::vector<bool> loose_actors(const Level& level);
/// Whether a model with this appearance must be drawn among the effects, for as long as it has it.
bool needs_effects(const Appearance& appearance);

/// The bytes of a Level's block with no sounds' files, and with only the texels that effects need.
/// The nodes have the rest.
Variant stored_level(const Level& whole);
/// Copies and checks the bytes from stored_level(). It refuses them if they are damaged.
std::vector<std::byte> block_in(const Buffer& data);

/// The block of an imported or built map.
std::vector<std::byte> block_of(const Variant& map);

}  // namespace leafcast::godot
