// How things are painted, and the triangles of meshes.
#pragma once

#include <bit>

#include "leafcast/geometry/triangle.h"
#include "leafcast/level/land.h"

namespace leafcast {

/// Everything that makes two faces need separate draws.
struct DrawState {
    static constexpr uint8_t kTopSlot = 8;    ///< the depth slot of sprites, above every entity's
    static constexpr uint8_t kOverAll = 254;  ///< a depth slot with no depth test
    static constexpr uint8_t kOverlay = 255;  ///< a depth slot with no depth test and no fog

    uint32_t texture = kNone;  ///< kNone for the sky, and for Blend::Tint
    Rgba tint = kWhite;
    Blend blend = Blend::Opaque;
    uint8_t amount = 255;
    bool lit = false;       ///< lit by a lightmap
    bool shaded = false;    ///< multiplied by `tint`, and by a shade at each vertex
    bool colored = false;   ///< also multiplied by a colour at each vertex; only for meshes
    uint8_t alpha_cut = 0;  ///< if cuts(), only texels with more alpha than this show
    /// A depth bias, which is 0 for the world. Of faces in one plane the higher slot must show: a
    /// back end draws each slot slightly nearer than the one below.
    uint8_t depth_slot = 0;
    bool is_clear = false;  ///< not fogged

    [[nodiscard]] bool is_sky() const { return texture == kNone && blend == Blend::Opaque; }
    [[nodiscard]] bool is_over_all() const { return depth_slot >= kOverAll; }
    [[nodiscard]] bool takes_fog() const { return depth_slot != kOverlay && !is_clear; }
    [[nodiscard]] bool cuts() const { return blend == Blend::Masked || alpha_cut > 0; }
    /// Compares 32-bit words, which is a quarter of the work of comparing bytes.
    friend bool operator==(const DrawState& a, const DrawState& b) {
        const auto [a0, a1, a2, a3] = std::bit_cast<std::array<uint32_t, 4>>(a);
        const auto [b0, b1, b2, b3] = std::bit_cast<std::array<uint32_t, 4>>(b);
        return a0 == b0 && a1 == b1 && a2 == b2 && a3 == b3;
    }
};
static_assert(std::has_unique_object_representations_v<DrawState>);

struct MeshVertex {
    vec3 position;  ///< in the world
    vec2 uv;
    float shade;
    Rgba color = kWhite;  ///< used if DrawState::colored

    /// The factor on each channel of the tint, if DrawState::colored.
    [[nodiscard]] vec3 shades() const { return widened(color) * (shade * (1.0F / 255)); }
};

using Triangle = std::array<MeshVertex, 3>;

/// Whether a triangle faces the eye. `source` is View::source().
inline bool faces(const Triangle& triangle, vec4 source) {
    const vec3 hub = triangle[0].position;
    return dot(front_of({hub, triangle[1].position, triangle[2].position}),
               vec3(source) - hub * source.w) > 0;
}

}  // namespace leafcast
