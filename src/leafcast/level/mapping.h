#pragma once

#include <cstdint>

#include "leafcast/geometry/plane.h"

namespace leafcast {

/// How a material and a lightmap are projected onto the faces that share this record, in their
/// brush model's space.
struct Mapping {
    Projection texture;  ///< in repeats of the texture
    Projection light;    ///< in luxels, with a luxel's centre at each whole number
    uint32_t material;
};

/// The projection of a decal of that size. It has the axes of its wall's texture, one texel to a
/// unit, and its centre at `origin`.
inline Projection decal_projection(const Projection& wall, vec3 origin, uint32_t width,
                                   uint32_t height) {
    const auto axis = [&](vec3 direction, uint32_t texels) {
        const vec3 scaled =
            direction / (std::max(length(direction), 1e-9F) * static_cast<float>(texels));
        return vec4(scaled, 0.5F - dot(scaled, origin));
    };
    return {axis(wall.u, width), axis(wall.v, height)};
}

}  // namespace leafcast
