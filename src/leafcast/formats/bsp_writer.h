#pragma once

#include "leafcast/formats/bsp.h"

namespace leafcast {

/// As BSP30, BSP29 or BSP2. `textures` are from write_miptex(), and stand for the map's own. A
/// Quake map's colour goes in BSPX. What the format cannot hold is an error with the count and the
/// limit.
Result<Buffer> write_bsp(const Bsp& bsp, std::span<const Buffer> textures);

/// What write_bsp() would have made, had the map had these entities.
Result<Buffer> with_entities(Bytes file, std::span<const Entity> entities);

/// Whether any sample of RGB light is not grey.
bool has_color(Bytes light);

}  // namespace leafcast
