#include "leafcast/compile/light/shine.h"

#include <glm/gtc/constants.hpp>

#include "leafcast/core/limits.h"
#include "leafcast/geometry/hemisphere.h"

namespace leafcast::compiler {
namespace {

constexpr float kPi = glm::pi<float>();

/// How much of a spot's view a polygon fills, by Lambert's formula.
float form_factor(std::span<const vec3> polygon, const Spot& spot) {
    std::array<vec3, limits::kFaceCorners> room;
    const std::span<vec3> seen =
        clip_polygon(polygon, {spot.normal, dot(spot.normal, spot.point)}, room);
    if (seen.empty()) return 0;
    float sum = 0;
    vec3 from = normalize(seen.back() - spot.point);
    for (const vec3& corner : seen) {
        const vec3 to = normalize(corner - spot.point);
        const vec3 across = cross(from, to);
        if (const float sine = length(across); sine > 1e-7F)
            sum += std::atan2(sine, dot(from, to)) * dot(across, spot.normal) / sine;
        from = to;
    }
    return std::abs(sum) / (2 * kPi);
}

/// The `i`th of an endless row of points that cover a face evenly.
vec3 point_on(const LuxelGrid& luxel_grid, float area, int i) {
    const vec2 place = fract(0.5F + static_cast<float>(i) * vec2(0.754878F, 0.569840F));
    float rest = place.x * area;
    vec3 from = luxel_grid.corners.back();
    for (const vec3& to : luxel_grid.corners) {
        const float part = length(cross(from - luxel_grid.center, to - luxel_grid.center)) / 2;
        if (rest < part)
            return mix(luxel_grid.center, mix(from, to, rest / part), 0.98F * std::sqrt(place.y));
        rest -= part;
        from = to;
    }
    return luxel_grid.center;
}

/// How far a step of a texel along each axis of a face can go in a direction.
float texel_reach(const LuxelGrid& luxel_grid, dvec3 direction) {
    return static_cast<float>(std::abs(dot(luxel_grid.from_luxels[0], direction)) +
                              std::abs(dot(luxel_grid.from_luxels[1], direction))) /
           16;
}

/// How much of a lamp's light leaves at that cosine from its direction.
float within_cone(const Lamp& lamp, float off_axis) {
    if (off_axis <= lamp.outer_cosine) return 0;
    return off_axis >= lamp.inner_cosine
               ? 1
               : (off_axis - lamp.outer_cosine) / (lamp.inner_cosine - lamp.outer_cosine);
}

}  // namespace

/// A sun straight overhead lights walls, by the part that does not fade.
float Shine::by_slant(float cosine) const {
    if (cosine <= -1e-4F) return 0;
    const float part = 1 - source.lamp.slant + source.lamp.slant * std::max(cosine, 0.0F);
    return face.finish->fade_scale *
           (face.finish->fade_power == 1 ? part : std::pow(part, face.finish->fade_power));
}

vec3 Shine::line_from(const Spot& spot) const {
    return source.is_sun != 0 ? -2.0F * limits::kBrushCoordinate * source.lamp.direction
                              : source.lamp.origin - spot.point;
}

float Shine::most_in(const Box& box) const {
    const Lamp& lamp = source.lamp;
    if (source.is_sun != 0)
        return face.normals.empty() && dot(lamp.direction, face.plane.normal) > lamp.spread + 1e-3F
                   ? 0
                   : lamp.strength;
    if (panel == &face ||
        (face.normals.empty() && face.plane.height_of(lamp.origin) <= -source.radius))
        return 0;
    const float gap = distance(lamp.origin, clamp(lamp.origin, box.min, box.max));
    if (!panel) return lamp.at(gap);
    if (panel->plane.height_of(box.center()) < -box.reach(panel->plane.normal)) return 0;
    const float way = std::max(gap - source.radius, 1.0F);
    return source.area / (kPi * way * way);
}

float Shine::at(const Spot& spot, int turn, int turns) const {
    return source.is_sun != 0 ? from_sun(spot, turn, turns)
           : panel            ? from_panel(spot, turn)
                              : from_lamp(spot);
}

float Shine::from_lamp(const Spot& spot) const {
    const Lamp& lamp = source.lamp;
    const float way = distance(lamp.origin, spot.point);
    const vec3 direction = way > 0 ? (lamp.origin - spot.point) / way : spot.normal;
    const float off_axis = -dot(direction, lamp.direction);
    if (off_axis <= lamp.outer_cosine) return 0;
    float amount = lamp.at(way) * (1 - lamp.focus + lamp.focus * std::max(off_axis, 0.0F));
    if (lamp.falloff != Falloff::Floor) amount *= by_slant(dot(direction, spot.normal));
    amount *= within_cone(lamp, off_axis);
    return largest_part(amount * lamp.color) >= faintest &&
                   rays.is_clear(spot.point, direction, std::max(way - 0.1F, 0.0F))
               ? amount
               : 0;
}

float Shine::from_panel(const Spot& spot, int turn) const {
    constexpr int kMostRays = 8;

    const float height = panel->plane.height_of(spot.point);
    if (height < 0.01F ||
        (source.gap > 0 && height < source.gap * texel_reach(face, panel->plane.normal)))
        return 0;
    const float way = distance(panel->center, spot.point);
    float share = way < 6 * source.radius
                      ? form_factor(panel->corners, spot)
                      : source.area * height * dot(panel->center - spot.point, spot.normal) /
                            (kPi * way * way * way * way);
    // The formula has both cosines in it, which these rules change.
    const float facing = std::max(dot(panel->center - spot.point, spot.normal) / way, 0.05F);
    share *= by_slant(facing) / facing;
    if (panel->lighting->has(FaceLighting::WrapsGlow))
        share *= (1 + 1 / facing) * (1 + 1 / std::max(height / way, 0.05F)) / 4;
    if (share <= 0 || largest_part(share * source.lamp.color) < faintest) return 0;
    // The larger it looks, the softer its shadows.
    const float fineness = source.lamp.inner_cosine > 0 ? 32 : 8;  // a cone's edge needs more
    const int count =
        static_cast<int>(std::min<float>(1 + fineness * source.radius / way, kMostRays));
    int tried = 0;
    float clear = 0;
    for (int i = 0; i < count; ++i) {
        const vec3 line = point_on(*panel, source.area, turn * count + i) +
                          0.1F * panel->plane.normal - spot.point;
        if (dot(line, spot.normal) <= 0) continue;
        ++tried;
        const vec3 direction = normalize(line);
        const float part = source.lamp.inner_cosine > 0
                               ? within_cone(source.lamp, -dot(direction, panel->plane.normal))
                               : 1;
        if (part > 0 && rays.is_clear(spot.point, direction, length(line))) clear += part;
    }
    return clear == 0 ? 0 : share * clear / static_cast<float>(tried);
}

float Shine::from_sun(const Spot& spot, int turn, int turns) const {
    const Lamp& sun = source.lamp;
    const int count = sun.spread > 0 ? std::max(12 / turns, 1) : 1;
    const auto [across, up] = tangents_of(sun.direction);
    float sum = 0;
    for (int i = 0; i < count; ++i) {
        const vec2 aside = sun.spread * point_in_disc(i * turns + turn, count * turns);
        const vec3 direction = normalize(aside.x * across + aside.y * up - sun.direction);
        const float amount = by_slant(dot(direction, spot.normal));
        const std::optional<Rays::Hit> hit =
            amount > 0 ? rays.first_hit(spot.point, direction) : std::nullopt;
        if (hit && rays.is_sky(hit->face)) sum += amount;
    }
    return sun.strength * sum / static_cast<float>(count);
}

}  // namespace leafcast::compiler
