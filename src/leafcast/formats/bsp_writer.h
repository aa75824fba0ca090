#pragma once

#include "leafcast/formats/bsp.h"

namespace leafcast {

/// Writes a map as BSP30, BSP29 or BSP2. `textures` are from write_miptex(), and are written in
/// place of Bsp::textures. A Quake map's coloured light goes in BSPX. What the format cannot hold
/// is an error that gives the count and the limit.
Result<Buffer> write_bsp(const Bsp& bsp, std::span<const Buffer> textures);

/// Returns a file from write_bsp() with its entities replaced.
Result<Buffer> with_entities(Bytes file, std::span<const Entity> entities);

/// Whether any sample of RGB light is not grey.
bool has_color(Bytes light);

}  // namespace leafcast
