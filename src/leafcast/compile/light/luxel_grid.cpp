#include "leafcast/compile/light/luxel_grid.h"

#include <glm/matrix.hpp>

#include "leafcast/compile/bsp_queries.h"
#include "leafcast/formats/lightmap_extents.h"

namespace leafcast::compiler {
namespace {

bool is_bare(const Bsp& bsp, const LightStage& stage, const LuxelGrid& face) {
    constexpr float kOver = 0.25F;
    std::vector<vec3> points;
    for (const vec3& corner : face.corners)
        points.push_back(corner + kOver * face.plane.normal +
                         (face.center - corner) *
                             (kOver / std::max(distance(face.center, corner), kOver)));
    return !stage.thin_walls->may_touch(Box::around(points)) && !may_touch_solid(bsp, points);
}

LuxelGrid luxel_grid_of(const Bsp& bsp, const LightStage& stage, const Lights& lights,
                        uint32_t model, uint32_t number) {
    const BspFace& face = bsp.faces[number];
    const BspTexinfo& info = bsp.texinfos[face.texinfo];
    const vec3 origin = stage.origins[model];
    LuxelGrid luxel_grid{};
    luxel_grid.model = model;
    luxel_grid.texture = info.texture;
    luxel_grid.lighting = &stage.lightings[stage.face_lightings[number]];
    luxel_grid.finish = &lights.textures[info.texture];
    luxel_grid.smooth_cosine =
        luxel_grid.finish->smooth_cosine <= 1 ? luxel_grid.finish->smooth_cosine
        : lights.settings.smooth_cosine <= 1  ? lights.settings.smooth_cosine
                                              : luxel_grid.lighting->smooth_cosine;
    luxel_grid.is_lit = !info.special;
    luxel_grid.plane = face.flipped ? bsp.planes[face.plane].flipped() : bsp.planes[face.plane];
    luxel_grid.corners = corners_of(bsp, face);
    for (const vec3& corner : luxel_grid.corners)
        luxel_grid.center += corner / static_cast<float>(face.corners.count);
    if (luxel_grid.is_lit) {
        const LightmapExtents extents =
            lightmap_extents(luxel_grid.corners, info.light_space, face.light_step);
        if (any(greaterThan(abs(extents.origin) + extents.size, vec2(INT16_MAX))))
            refuse(Code::OverLimit, "a face of {} is over {} luxels from its texture's origin",
                   bsp.textures[info.texture].name, INT16_MAX);
        luxel_grid.first = extents.origin;
        luxel_grid.size = extents.size;
    }
    luxel_grid.has_solid_behind =
        is_solid_at(bsp, model, luxel_grid.center - 0.1F * luxel_grid.plane.normal);

    for (vec3& corner : luxel_grid.corners) corner += origin;
    luxel_grid.center += origin;
    luxel_grid.plane.distance += dot(luxel_grid.plane.normal, origin);
    luxel_grid.texels = info.texels.shifted(info.texels.at(vec3(0)) - info.texels.at(origin));
    const auto [u, v] = luxel_grid.texels;
    const glm::dmat3 solved =
        inverse(transpose(glm::dmat3(vec3(u), vec3(v), luxel_grid.plane.normal)));
    luxel_grid.from_luxels = {16.0 * solved[0], 16.0 * solved[1],
                              solved * dvec3(-u.w, -v.w, luxel_grid.plane.distance)};
    luxel_grid.luxel_size = static_cast<float>(16 * std::max(length(solved[0]), length(solved[1])));
    luxel_grid.is_bare = is_bare(bsp, stage, luxel_grid);
    return luxel_grid;
}

}  // namespace

void fill_gaps(Grid<vec4>& grid) {
    for (vec4& value : grid.values) value = value.w > 0 ? value / value.w : vec4(0);
    const auto is_gap = [](const vec4& value) { return value.w == 0; };
    if (std::ranges::all_of(grid.values, is_gap)) return;
    while (std::ranges::any_of(grid.values, is_gap)) {
        const Grid<vec4> before = grid;
        for_each_place(grid.size, [&](ivec2 place) {
            if (!is_gap(before[place])) return;
            vec4 sum(0);
            for (const ivec2 step : {ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1)})
                sum += before.has(place + step) ? before[place + step] : vec4(0);
            if (sum.w > 0) grid[place] = sum / sum.w;
        });
    }
}

vec3 LuxelGrid::nearest_to(vec3 point) const {
    vec3 nearest = point;
    float least = std::numeric_limits<float>::max();
    vec3 from = corners.back();
    for (const vec3& to : corners) {
        const vec3 edge = to - from;
        if (dot(cross(plane.normal, edge), point - from) > 0) {
            const vec3 foot =
                from + edge * std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0F, 1.0F);
            if (const float gap = distance(foot, point); gap < least) {
                least = gap;
                nearest = foot;
            }
        }
        from = to;
    }
    return nearest;
}

vec3 LuxelGrid::normal_at(vec3 point) const {
    const vec3 offset = point - center;
    for (size_t i = 0; i < normals.size(); ++i) {
        const size_t j = (i + 1) % normals.size();
        const vec3 a = corners[i] - center;
        const vec3 b = corners[j] - center;
        const float whole = dot(cross(b, a), plane.normal);
        const vec2 parts(dot(cross(b, offset), plane.normal), dot(cross(offset, a), plane.normal));
        if (whole < 1e-6F || parts.x < 0 || parts.y < 0) continue;
        // Beyond the edge it goes on turning, so that the light between luxels is right at the
        // edge.
        const vec3 turn =
            (parts.x * (normals[i] - plane.normal) + parts.y * (normals[j] - plane.normal)) / whole;
        const vec3 sideways = turn - plane.normal * dot(turn, plane.normal);
        return normalize(plane.normal + sideways / std::max(length(sideways), 1.0F));
    }
    return plane.normal;
}

LuxelGrid LuxelGrid::back() const {
    constexpr float kDepth = 2;
    const vec3 way = -kDepth * plane.normal;
    LuxelGrid other = *this;
    other.plane = {-plane.normal, kDepth - plane.distance};
    std::ranges::reverse(other.corners);
    for (vec3& corner : other.corners) corner += way;
    other.normals.clear();
    other.center += way;
    other.texels = texels.shifted(texels.at(vec3(0)) - texels.at(way));
    other.from_luxels[2] += way;
    other.has_solid_behind = other.is_bare = false;
    return other;
}

std::vector<LuxelGrid> luxel_grids_of(const Bsp& bsp, const LightStage& stage,
                                      const Lights& lights) {
    std::vector<LuxelGrid> luxel_grids;
    for (uint32_t model = 0; model < bsp.models.size(); ++model) {
        const Range faces = bsp.models[model].faces;
        for (uint32_t i = faces.first; i < faces.end(); ++i)
            luxel_grids.push_back(luxel_grid_of(bsp, stage, lights, model, i));
    }
    return luxel_grids;
}

}  // namespace leafcast::compiler
