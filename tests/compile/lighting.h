// Reads the light of a compiled map.
#pragma once

#include "compile/soundness.h"

namespace leafcast::test {

/// The light at a point, filtered as a game would: one colour for each face that holds the point
/// and has a lightmap of that style.
inline std::vector<vec3> lights_at(const PlainBsp& map, dvec3 point, uint8_t style = 0) {
    std::vector<vec3> found;
    for (uint32_t i = 0; i < map.bsp.faces.size(); ++i) {
        const BspFace& face = map.bsp.faces[i];
        const auto slot = std::ranges::find(face.styles, style) - face.styles.begin();
        if (slot == 4 || !map.face_holds(i, point)) continue;
        const Projection& texels = map.bsp.texinfos[face.texinfo].texels;
        const auto [origin, size] = lightmap_extents(map.corners_of(i), texels, 16);
        const vec2 place = clamp(texels.at(point) / 16.0F - origin, vec2(0), size - 1.001F);
        const auto luxel = [&, size = size](float x, float y) {
            const vec2 whole = floor(place) + vec2(x, y);
            const uint8_t* rgb = &map.bsp.light.at(
                face.light_offset +
                3 * static_cast<size_t>((static_cast<float>(slot) * size.y + whole.y) * size.x +
                                        whole.x));
            return vec3(rgb[0], rgb[1], rgb[2]);
        };
        const vec2 part = fract(place);
        found.push_back(mix(mix(luxel(0, 0), luxel(1, 0), part.x),
                            mix(luxel(0, 1), luxel(1, 1), part.x), part.y));
    }
    return found;
}

inline float red_at(const PlainBsp& map, dvec3 point, uint8_t style = 0) {
    const std::vector<vec3> found = lights_at(map, point, style);
    return found.empty() ? 0 : found[0].r;
}

/// The lightmap value for this much linear light, after the default scale and gamma.
inline double as_half_life_stores(double light) {
    return 256 * std::pow(2 * light / 256, 0.55);
}

inline const CompileOptions kNoBounce{.bounces = 0};
inline constexpr dvec3 kUnderfoot(0, 0, -256);

}  // namespace leafcast::test
