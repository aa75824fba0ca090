// A face as light sees it: where its luxels are, and which way each one faces.
#pragma once

#include <glm/mat3x3.hpp>

#include "leafcast/compile/light/bake.h"

namespace leafcast::compiler {

using glm::ivec2;

inline size_t index_in(ivec2 size, ivec2 place) {
    const glm::vec<2, size_t> wide = place;
    return wide.y * static_cast<size_t>(size.x) + wide.x;
}

inline uint32_t area_in(ivec2 size) {
    return static_cast<uint32_t>(size.x * size.y);
}

/// Values in rows.
template <class T>
struct Grid {
    ivec2 size{0};
    std::vector<T> values{};

    Grid() = default;
    explicit Grid(ivec2 its_size) : size(its_size), values(area_in(size), T{}) {}

    T& operator[](ivec2 place) { return values[index_in(size, place)]; }
    const T& operator[](ivec2 place) const { return values[index_in(size, place)]; }
    [[nodiscard]] bool has(ivec2 place) const {
        return place.x >= 0 && place.y >= 0 && place.x < size.x && place.y < size.y;
    }
};

template <class Visit>
void for_each_place(ivec2 size, Visit visit) {
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) visit(ivec2(x, y));
    }
}

/// A face's light, by style. There is always style 0.
using FaceLight = std::map<uint32_t, Grid<vec4>>;

/// Values of weight 0 become the mean of their known neighbours, spreading inwards. The weight is
/// in w, and the values are already multiplied by it; afterwards they are not.
void fill_gaps(Grid<vec4>& grid);

/// A face's lightmap, in the world's space, with the face's model where it stands while the map is
/// lit.
struct LuxelGrid {
    uint32_t model;
    uint32_t texture;
    const FaceLighting* lighting;
    const TextureLighting* finish;
    float smooth_cosine;  ///< as in FaceLighting
    bool is_lit;
    Plane plane;
    std::vector<vec3> corners;
    std::vector<vec3> normals;  ///< at the corners; none if the face is flat
    vec3 center;
    Projection texels;
    /// Luxels are numbered alike on all the faces of one mapping. These are this face's.
    ivec2 first;
    ivec2 size;
    glm::dmat3 from_luxels;  ///< takes a luxel's (u, v, 1) to its point in the world
    float luxel_size;        ///< the distance between luxels, along the axis where it is longer
    bool has_solid_behind;
    bool is_bare;  ///< nothing solid stands on it

    [[nodiscard]] vec3 point_at(vec2 luxel) const { return from_luxels * dvec3(luxel, 1); }
    [[nodiscard]] vec2 luxel_at(vec3 point) const { return texels.at(point) / 16.0F; }
    /// Whether a point in its plane is within its edges.
    [[nodiscard]] bool holds(vec3 point) const {
        vec3 from = corners.back();
        return std::ranges::all_of(corners, [&](vec3 to) {
            const vec3 edge = to - std::exchange(from, to);
            return dot(cross(plane.normal, edge), point - to) <= 0;
        });
    }
    /// The point of the face that is nearest to one in its plane.
    [[nodiscard]] vec3 nearest_to(vec3 point) const;
    [[nodiscard]] vec3 normal_at(vec3 point) const;
    [[nodiscard]] bool takes_light() const {
        return is_lit && !lighting->has(FaceLighting::TakesNoLight);
    }
    /// The other side of a face that light shines through.
    [[nodiscard]] LuxelGrid back() const;
};

/// Returns one for each face. All are flat until smooth_normals() is called.
std::vector<LuxelGrid> luxel_grids_of(const Bsp& bsp, const LightStage& stage,
                                      const Lights& lights);

}  // namespace leafcast::compiler
