// A level's textures as true colour, the same for every desktop back end.
#pragma once

#include "leafcast/base/image.h"
#include "leafcast/runtime/draw/light.h"

namespace leafcast {

/// A texture with fullbright texels is two: the part that light multiplies, and the part added.
enum class Layer { Lit, Glow };

/// Returns a texture at full size, with its palette and gamma applied.
Image decode_texture(const Level& level, uint32_t texture, Layer layer, const LookTables& tables);

/// Returns the next mip level, by a 2x2 box filter.
Image halved(const Image& image);

inline bool has_mips(const Level& level, uint32_t texture) {
    return !level.settings->sky.has(texture) && !level.textures[texture].traits.flat;
}

/// Returns the decoded texture and then any mip levels, each half of the last, rounded down, to one
/// texel.
std::vector<Image> mips_of(const Level& level, uint32_t texture, Layer layer,
                           const LookTables& tables);

}  // namespace leafcast
