// A level's textures as true colour, the same for every desktop back end.
#pragma once

#include "leafcast/base/image.h"
#include "leafcast/runtime/light.h"

namespace leafcast {

/// A texture with fullbright texels is two: the part that light multiplies, and the part added.
enum class Layer { Lit, Glow };

/// With its palette and gamma applied.
Image decode_texture(const Level& level, uint32_t texture, Layer layer, const LookTables& tables);

/// That, then each half of the last down to one texel.
/// Sizes round down. The sky's textures come alone.
std::vector<Image> mips_of(const Level& level, uint32_t texture, Layer layer,
                           const LookTables& tables);

}  // namespace leafcast
