#include "model_light.h"

#include <map>

#include "leafcast/base/bytes.h"
#include "leafcast/inspect/cells.h"

namespace leafcast::godot {
namespace {

constexpr float kLeastFloorSlope = 0.5F;  // the least upward part of a floor's normal

struct Floor {
    std::vector<vec3> points;
    Plane plane;

    [[nodiscard]] float area() const {
        const vec3 size = Box::around(points).size();
        return size.x * size.y;
    }
    /// The point of the floor over or under `place`, or else the nearest one inside its edges.
    [[nodiscard]] vec3 point_near(vec2 place) const {
        for (size_t i = 0; i < points.size(); ++i) {
            const vec2 edge = points[(i + 1) % points.size()] - points[i];
            if (dot(edge, edge) < 1) continue;
            const vec2 out = normalize(vec2(-edge.y, edge.x));
            place -= out * std::max(dot(place - vec2(points[i]), out) + 1, 0.0F);
        }
        return {place, (plane.distance - dot(vec2(plane.normal), place)) / plane.normal.z};
    }
};

std::vector<Floor> floors_of(const Level& level) {
    std::vector<Floor> floors;
    const Range surfaces = level.brush_models[kWorld].surfaces;
    for (uint32_t i = surfaces.first; i < surfaces.end(); ++i) {
        const Plane plane = level.plane_of(level.surfaces[i]);
        if (plane.normal.z > kLeastFloorSlope && level.corners_of(i).size() > 2 &&
            level.material_of(i).kind != MaterialKind::Water)
            floors.push_back({points_of_face(level, i), plane});
    }
    return floors;
}

/// For each cell's column and row in Godot, and each storey: the point of a floor that is nearest
/// to the cell's middle.
using Probes = std::map<std::array<int32_t, 3>, vec3>;

void add_probes(const Floor& floor, float cell, Probes& probes) {
    constexpr float kStorey = 48;
    const Box box = Box::around(floor.points);
    const glm::ivec2 first(glm::floor(vec2(-box.max.x, box.min.y) / cell));
    const glm::ivec2 last(glm::floor(vec2(-box.min.x, box.max.y) / cell));
    for (int32_t column = first.x; column <= last.x; ++column) {
        for (int32_t row = first.y; row <= last.y; ++row) {
            const vec2 middle = (vec2(column, row) + 0.5F) * vec2(-cell, cell);
            const vec3 point = floor.point_near(middle);
            if (distance(vec2(point), middle) > cell) continue;
            vec3& kept =
                probes
                    .try_emplace({column, row, static_cast<int32_t>(std::floor(point.z / kStorey))},
                                 point)
                    .first->second;
            if (distance(vec2(point), middle) < distance(vec2(kept), middle)) kept = point;
        }
    }
}

}  // namespace

glm::mat4 shader_light_at(const Frame& frame, vec3 origin, LightSource& source, Space space) {
    const ActorLight light = light_at(frame, origin, source);
    const Shader shader(frame, light);
    const auto shades = [&](float from) {
        return vec4(shader.at(from), shader.at(from + 0.25F), shader.at(from + 0.5F),
                    shader.at(from + 0.75F));
    };
    return {vec4(light.tint, shader.even()), vec4(space.direction(-light.direction), shader.at(-1)),
            shades(-0.75F), shades(0.25F)};
}

bool is_steady(const Level& level, const LightSource& source) {
    const uint32_t surface = source.spots[0].surface;
    return source.sunlit || surface == kNone || !level.surfaces[surface].lit ||
           std::ranges::all_of(styles_of(level, level.surfaces[surface]),
                               [](uint8_t style) { return style == 0; });
}

void add_light_probes(const Variant& node, const Frame& frame, Space space) {
    constexpr float kSmallestCell = 32;
    constexpr float kAboutAtMost = 16000;
    const std::vector<Floor> floors = floors_of(*frame.level);
    float area = 0;
    for (const Floor& floor : floors) area += floor.area();
    const float reach = length(frame.level->brush_models[kWorld].bounds.size());
    const float cell = std::max(
        {kSmallestCell, std::sqrt(area / kAboutAtMost), floors.empty() ? 0 : reach / kAboutAtMost});
    Probes probes;
    for (const Floor& floor : floors) add_probes(floor, cell, probes);

    std::vector<int32_t> cells;
    std::vector<float> heights;
    Buffer lights;
    for (const auto& [place, point] : probes) {
        cells.push_back(static_cast<int32_t>(int64_t{place[0]} * 65536 + place[1]));
        heights.push_back(point.z * space.scale);
        LightSource source{};
        const glm::mat4 light = shader_light_at(frame, point, source, space);
        for (int i = 0; i < 16; ++i) {
            const bool is_way = i >= 4 && i < 7;
            lights.push_back(static_cast<uint8_t>(std::lround(
                std::clamp(light[i / 4][i % 4] + (is_way ? 1.0F : 0), 0.0F, 2.0F) * 127)));
        }
    }
    node.set("probe_cell", cell * space.scale)
        .set("probe_cells", cells)
        .set("probe_heights", heights)
        .set("probe_lights", lights);
}

}  // namespace leafcast::godot
