// The level that a map's scene carries, for the native library to run.
#pragma once

#include "leafcast/base/bytes.h"
#include "leafcast/level/level.h"
#include "variant.h"

namespace leafcast::godot {

/// By actor: those that have no node, and that a running level draws among its effects.
std::vector<bool> loose_actors(const Level& level);
/// A model that looks so is drawn among the effects too, for as long as it does.
bool needs_effects(const Appearance& appearance);

/// The bytes of a Level's block with no sounds' files, and with only the texels that effects need.
/// The nodes have the rest.
Variant stored_level(const Level& whole);
/// Refuses one that is damaged.
std::vector<std::byte> block_in(const Buffer& data);

/// The block of an imported or built map.
std::vector<std::byte> block_of(const Variant& map);

}  // namespace leafcast::godot
