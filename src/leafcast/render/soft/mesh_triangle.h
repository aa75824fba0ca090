// The opaque triangles of models and land, on the screen. Most are a few pixels wide, so the
// kernels take many at once, and nothing is worked out for one before it needs to be.
#pragma once

#include <array>

#include "leafcast/core/color.h"
#include "leafcast/geometry/vector.h"

namespace leafcast::soft {

/// Kernels read each half as one quad. Until place_points(), the first has a place in the world.
struct alignas(32) ScreenPoint {
    vec2 pixel;
    float q, depth;

    vec2 uv;
    float shade;
    Argb color;

    void set_unplaced(vec3 position, vec2 on_texture, float own_shade, Argb own_color) {
        pixel = position;
        q = position.z;
        uv = on_texture;
        shade = own_shade;
        color = own_color;
    }
};
static_assert(sizeof(ScreenPoint) == 32);

/// A point's cell is a word with the first column and the first row of the picture whose pixels'
/// centres are not before it. A triangle whose corners share either has no pixel.
struct Cells {
    static constexpr uint32_t kColumn = 0x7fff;
    static constexpr uint32_t kRow = kColumn << 16;
    static constexpr uint32_t kNeedsClipping = 1U << 15;
    static constexpr uint32_t kIsBehind =
        1U << 31;  ///< behind the near plane, so that its place means nothing
};

struct MeshTriangle {
    std::array<uint32_t, 3> points;
    uint32_t paint;  ///< in MeshList::paints()
};

}  // namespace leafcast::soft
