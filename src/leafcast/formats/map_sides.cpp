#include "leafcast/formats/map_sides.h"

#include "leafcast/core/limits.h"

namespace leafcast {

std::optional<ExactPlane> plane_through(const SidePoints& points) {
    dvec3 normal = cross(points[0] - points[1], points[2] - points[1]);
    if (length(normal) < 1e-9) return std::nullopt;
    // Editors' rounding leaves turned brushes a hair off their axes and their grid.
    normal = normalize(normal);
    normal = normalize(mix(normal, dvec3(0), lessThan(abs(normal), dvec3(1e-8))));
    ExactPlane plane{normal, dot(normal, points[1])};
    if (plane.is_axial() && std::abs(plane.distance - std::round(plane.distance)) < kOnPlane)
        plane.distance = std::round(plane.distance);
    return plane;
}

void turn_texels(std::array<dvec4, 2>& texels, double degrees) {
    const bool is_square = std::fmod(degrees, 90) == 0;
    dvec2 turn(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
    if (is_square) turn = round(turn);
    const int across = texels[0].x != 0 ? 0 : 1;
    const int down = texels[1].y != 0 ? 1 : 2;
    for (dvec4& axis : texels) {
        const dvec2 before(axis[across], axis[down]);
        axis[across] = turn.x * before.x - turn.y * before.y;
        axis[down] = turn.y * before.x + turn.x * before.y;
    }
}

std::array<dvec4, 2> upright_texels(dvec3 normal) {
    // On a tie, floors go before walls across X, and those before walls across Y.
    const dvec3 size = abs(normal);
    if (size.z >= std::max(size.x, size.y)) return {{{1, 0, 0, 0}, {0, -1, 0, 0}}};
    if (size.x >= size.y) return {{{0, 1, 0, 0}, {0, 0, -1, 0}}};
    return {{{1, 0, 0, 0}, {0, 0, -1, 0}}};
}

void scale_texels(std::array<dvec4, 2>& texels, dvec2 scale, SourcePlace place) {
    for (int i = 0; i < 2; ++i) {
        dvec4& axis = texels[static_cast<size_t>(i)];
        axis = {dvec3(axis) / (scale[i] == 0 ? 1 : scale[i]), axis.w};
        if (!all(lessThanEqual(abs(axis), dvec4(limits::kCoordinate))))
            refuse(Code::BadMapText, "{}: a texture's scale is too small, or its shift too large",
                   place.text());
    }
}

}  // namespace leafcast
