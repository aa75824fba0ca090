#include "leafcast/compile/light/direct.h"

#include <glm/gtc/constants.hpp>

#include "leafcast/compile/vis.h"
#include "leafcast/core/limits.h"

namespace leafcast::compiler {
namespace {

constexpr float kPi = glm::pi<float>();

void add_leaves_in(const Bsp& bsp, Child child, const Box& box, std::vector<uint32_t>& leaves) {
    if (is_leaf(child)) {
        if (child != kSolidLeaf) leaves.push_back(leaf_of(child));
        return;
    }
    const BspNode& node = bsp.nodes[node_of(child)];
    const Plane& plane = bsp.planes[node.plane];
    const float height = plane.height_of(box.center());
    if (height >= -box.reach(plane.normal)) add_leaves_in(bsp, node.children[0], box, leaves);
    if (height <= box.reach(plane.normal)) add_leaves_in(bsp, node.children[1], box, leaves);
}

std::vector<uint32_t> open_leaves_in(const Bsp& bsp, const Box& box) {
    std::vector<uint32_t> leaves;
    add_leaves_in(bsp, bsp.models[0].root, box, leaves);
    std::erase_if(leaves,
                  [&](uint32_t leaf) { return bsp.leaves[leaf].contents == Contents::Sky; });
    return leaves;
}

/// The middles of the pieces that a face makes on a grid.
void add_grid_middles(const Winding& winding, std::vector<vec3>& middles) {
    constexpr double kSpacing = 128;
    constexpr double kLeastPiece = 8;
    const Box box = bounds_of(winding);
    for (int axis = 0; axis < 3; ++axis) {
        const double cut = kSpacing * std::round(box.center()[axis] / kSpacing);
        if (std::min(box.max[axis] - cut, cut - box.min[axis]) < kLeastPiece) continue;
        const auto [front, back] = halves_of(winding, ExactPlane::across(axis, cut));
        add_grid_middles(front, middles);
        add_grid_middles(back, middles);
        return;
    }
    middles.emplace_back(center_of(winding));
    check_limit(middles.size(), limits::kLamps, "lamps");
}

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

uint32_t glow_style(const Glow& glow, const LuxelGrid& luxel_grid) {
    return glow.lamp.style != 0 || glow.is_placed != 0 ? glow.lamp.style
                                                       : luxel_grid.lighting->style;
}

/// How far a step of a texel along each axis of a face can go in a direction.
float texel_reach(const LuxelGrid& luxel_grid, dvec3 direction) {
    return static_cast<float>(std::abs(dot(luxel_grid.from_luxels[0], direction)) +
                              std::abs(dot(luxel_grid.from_luxels[1], direction))) /
           16;
}

/// Light can have only one style, so kNone of it passes the shadow of another.
uint32_t style_past(uint32_t shadow, uint32_t own) {
    return shadow == 0 || own == 0 || shadow == own ? std::max(shadow, own) : kNone;
}

float largest_part(vec3 color) {
    return std::max({std::abs(color.r), std::abs(color.g), std::abs(color.b)});
}

/// How much of a lamp's light leaves at that cosine from its direction.
float within_cone(const Lamp& lamp, float off_axis) {
    if (off_axis <= lamp.outer_cosine) return 0;
    return off_axis >= lamp.inner_cosine
               ? 1
               : (off_axis - lamp.outer_cosine) / (lamp.inner_cosine - lamp.outer_cosine);
}

/// A sun straight overhead lights walls, by the part that does not fade.
float with_slant(const Lamp& lamp, float cosine) {
    return cosine > -1e-4F ? 1 - lamp.slant + lamp.slant * std::max(cosine, 0.0F) : 0;
}

}  // namespace

DirectLight::DirectLight(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids, const Rays& rays,
                         Lights lights, std::span<const vec3> albedos)
    : bsp_(bsp),
      rays_(rays),
      lights_(std::move(lights)),
      faintest_(lights_.settings.rules == LightRules::Quake ? 0.1F : 0.005F) {
    if (!rays.has_sky()) lights_.suns.clear();
    for (const Lamp& lamp : lights_.lamps) add_source({lamp}, {lamp.origin, lamp.origin});
    glows_.resize(albedos.size());
    for (const Glow& glow : lights_.glows) glows_[glow.texture].push_back(&glow);
    for (const LuxelGrid& luxel_grid : luxel_grids) {
        const Glow* own = glow_on(luxel_grid);
        for (const Glow* glow : glows_[luxel_grid.texture]) {
            if (glow == own || glow->height != 0)
                add_glow(*glow, luxel_grid, albedos[glow->texture]);
        }
    }
}

const Glow* DirectLight::glow_on(const LuxelGrid& luxel_grid) const {
    const Glow* found = nullptr;
    float nearest = std::numeric_limits<float>::max();
    for (const Glow* glow : glows_[luxel_grid.texture]) {
        if (glow->height != 0) continue;
        const float way = glow->is_placed != 0 ? distance(glow->lamp.origin, luxel_grid.center)
                                               : std::numeric_limits<float>::max();
        if (way > std::min(nearest, glow->range) ||
            std::abs(luxel_grid.plane.height_of(glow->lamp.origin)) > glow->depth ||
            (glow->model != kNone && glow->model != luxel_grid.model))
            continue;
        found = glow;
        nearest = way;
    }
    return found && found->lamp.color != vec3(0) ? found : nullptr;
}

void DirectLight::add_glow(const Glow& glow, const LuxelGrid& luxel_grid, vec3 albedo) {
    Source source{glow.lamp};
    source.lamp.style = glow_style(glow, luxel_grid);
    const Winding winding(luxel_grid.corners.begin(), luxel_grid.corners.end());
    if (glow.height == 0) {
        source.lamp.origin = luxel_grid.center;
        source.lamp.color *= glow.reach_scale * (glow.albedo.r < 0 ? albedo : glow.albedo);
        if (source.lamp.color == vec3(0)) return;
        source.gap = glow.gap;
        source.panel = &luxel_grid;
        source.area = static_cast<float>(area_of(winding));
        for (const vec3& corner : luxel_grid.corners)
            source.radius = std::max(source.radius, distance(corner, luxel_grid.center));
        return add_source(source, Box::around(luxel_grid.corners));
    }
    // The underside of a liquid would light the same room again.
    const uint32_t leaf = leaf_at(bsp_, 0, luxel_grid.center + luxel_grid.plane.normal);
    if (!luxel_grid.is_lit && is_liquid(bsp_.leaves[leaf].contents)) return;
    if (source.lamp.direction == vec3(0)) source.lamp.direction = luxel_grid.plane.normal;
    std::vector<vec3> middles;
    add_grid_middles(winding, middles);
    for (const vec3& middle : middles) {
        source.lamp.origin = middle + glow.height * luxel_grid.plane.normal;
        add_source(source, {source.lamp.origin, source.lamp.origin});
    }
}

void DirectLight::add_source(Source source, const Box& box) {
    // Mappers put lamps right in the plane of a wall.
    if (!source.panel && is_solid_at(bsp_, 0, source.lamp.origin)) {
        for (int way = 0; way < 6; ++way) {
            const vec3 place =
                box.min + Plane::across(way / 2, 0).normal * (way % 2 == 0 ? 2.0F : -2.0F);
            if (!is_solid_at(bsp_, 0, place)) source.lamp.origin = place;
        }
    }
    source.leaves_seen.resize(1 + bsp_.vis_leaves);
    for (const uint32_t leaf : open_leaves_in(bsp_, box.grown(2))) {
        const std::vector<bool> seen = leaves_seen_from(bsp_, leaf);
        for (size_t i = 0; i < seen.size(); ++i)
            source.leaves_seen[i] = source.leaves_seen[i] || seen[i];
    }
    sources_.push_back(std::move(source));
    check_limit(sources_.size(), limits::kLamps, "lamps and glowing faces");
}

std::vector<const DirectLight::Source*> DirectLight::sources_for(const LuxelGrid& luxel_grid,
                                                                 float margin) const {
    const Box box = Box::around(luxel_grid.corners).grown(margin + 1);
    const std::vector<uint32_t> leaves = open_leaves_in(bsp_, box);
    std::vector<const Source*> found;
    for (const Source& source : sources_) {
        const Lamp& lamp = source.lamp;
        const float gap = distance(lamp.origin, clamp(lamp.origin, box.min, box.max));
        const float most =
            source.panel ? source.area / (kPi * std::pow(std::max(gap - source.radius, 1.0F), 2.0F))
                         : lamp.at(gap);
        const bool is_behind =
            luxel_grid.normals.empty() && luxel_grid.plane.height_of(lamp.origin) <= -source.radius;
        if (!is_behind && source.panel != &luxel_grid &&
            largest_part(most * lamp.color) >= faintest_ &&
            std::ranges::any_of(leaves, [&](uint32_t leaf) { return source.leaves_seen[leaf]; }))
            found.push_back(&source);
    }
    return found;
}

float DirectLight::from_lamp(const Lamp& lamp, const Spot& spot) const {
    const float way = distance(lamp.origin, spot.point);
    const vec3 direction = way > 0 ? (lamp.origin - spot.point) / way : spot.normal;
    const float off_axis = -dot(direction, lamp.direction);
    if (off_axis <= lamp.outer_cosine) return 0;
    float amount = lamp.at(way) * (1 - lamp.focus + lamp.focus * std::max(off_axis, 0.0F));
    if (lamp.falloff != Falloff::Floor) amount *= with_slant(lamp, dot(direction, spot.normal));
    amount *= within_cone(lamp, off_axis);
    return largest_part(amount * lamp.color) >= faintest_ &&
                   rays_.is_clear(spot.point, direction, std::max(way - 0.1F, 0.0F))
               ? amount
               : 0;
}

float DirectLight::from_panel(const Source& source, const LuxelGrid& lit, const Spot& spot,
                              int turn) const {
    constexpr int kMostRays = 8;
    const LuxelGrid& panel = *source.panel;
    const float height = panel.plane.height_of(spot.point);
    if (height < 0.01F ||
        (source.gap > 0 && height < source.gap * texel_reach(lit, panel.plane.normal)))
        return 0;
    const float way = distance(panel.center, spot.point);
    const float share = way < 6 * source.radius
                            ? form_factor(panel.corners, spot)
                            : source.area * height * dot(panel.center - spot.point, spot.normal) /
                                  (kPi * way * way * way * way);
    if (share <= 0 || largest_part(share * source.lamp.color) < faintest_) return 0;
    // The larger it looks, the softer its shadows.
    const float fineness = source.lamp.inner_cosine > 0 ? 32 : 8;  // a cone's edge needs more
    const int rays =
        static_cast<int>(std::min<float>(1 + fineness * source.radius / way, kMostRays));
    int tried = 0;
    float clear = 0;
    for (int i = 0; i < rays; ++i) {
        const vec3 line =
            point_on(panel, source.area, turn * rays + i) + 0.1F * panel.plane.normal - spot.point;
        if (dot(line, spot.normal) <= 0) continue;
        ++tried;
        const vec3 direction = normalize(line);
        const float part = source.lamp.inner_cosine > 0
                               ? within_cone(source.lamp, -dot(direction, panel.plane.normal))
                               : 1;
        if (part > 0 && rays_.is_clear(spot.point, direction, length(line))) clear += part;
    }
    return clear == 0 ? 0 : share * clear / static_cast<float>(tried);
}

float DirectLight::from_sun(const Lamp& sun, const Spot& spot, int turn, int turns) const {
    const int rays = sun.spread > 0 ? std::max(12 / turns, 1) : 1;
    const auto [across, up] = tangents_of(sun.direction);
    float sum = 0;
    for (int i = 0; i < rays; ++i) {
        const vec2 aside = sun.spread * point_in_disc(i * turns + turn, rays * turns);
        const vec3 direction = normalize(aside.x * across + aside.y * up - sun.direction);
        const float amount = with_slant(sun, dot(direction, spot.normal));
        const std::optional<Rays::Hit> hit =
            amount > 0 ? rays_.first_hit(spot.point, direction) : std::nullopt;
        if (hit && rays_.is_sky(hit->face)) sum += amount;
    }
    return sun.strength * sum / static_cast<float>(rays);
}

FaceLight DirectLight::on(const LuxelGrid& luxel_grid, int samples, const Grid<float>& dirt) const {
    // Bilinear filtering reaches no luxel that is further from the face.
    const float margin = 2 * luxel_grid.luxel_size;
    const std::vector<const Source*> sources = sources_for(luxel_grid, margin);
    FaceLight light{{0, Grid<vec4>(luxel_grid.size)}};
    Grid<float> weights(luxel_grid.size);
    const auto add_spot = [&](ivec2 luxel, const Spot& spot, int turn) {
        vec3 sum(0);
        vec3 least(std::numeric_limits<float>::lowest());
        const auto add = [&](const Lamp& lamp, float amount, vec3 line) {
            if (amount == 0) return;
            const uint32_t style = style_past(rays_.shadow_style(spot.point, line), lamp.style);
            if (style == kNone) return;
            const vec3 color = lamp.color * amount * (1 - lamp.dirt * dirt[luxel]);
            if (style != 0) {
                light.try_emplace(style, luxel_grid.size).first->second[luxel] += vec4(color, 0);
            } else if (lamp.falloff == Falloff::Floor) {
                least = max(least, color);
            } else {
                sum += color;
            }
        };
        for (const Source* source : sources) {
            add(source->lamp,
                source->panel ? from_panel(*source, luxel_grid, spot, turn)
                              : from_lamp(source->lamp, spot),
                source->lamp.origin - spot.point);
        }
        for (const Lamp& sun : lights_.suns)
            add(sun, from_sun(sun, spot, turn, samples * samples),
                -2.0F * limits::kBrushCoordinate * sun.direction);
        light[0][luxel] += vec4(max(sum, least), 0);
        ++weights[luxel];
    };
    for_each_place(luxel_grid.size, [&](ivec2 luxel) {
        for_each_place(ivec2(samples), [&](ivec2 part) {
            const vec2 place = vec2(luxel_grid.first + luxel) +
                               (vec2(part) + 0.5F) / static_cast<float>(samples) - 0.5F;
            if (const std::optional<Spot> spot = rays_.spot_at(luxel_grid, place, margin))
                add_spot(luxel, *spot, part.y * samples + part.x);
        });
    });
    for (auto& [style, grid] : light) {
        for (size_t i = 0; i < grid.values.size(); ++i) grid.values[i].w = weights.values[i];
        fill_gaps(grid);
    }
    return light;
}

bool DirectLight::glows(const LuxelGrid& luxel_grid) const {
    return glow_on(luxel_grid) != nullptr;
}

void DirectLight::add_own_glow(const LuxelGrid& luxel_grid, FaceLight& light) const {
    const Glow* glow = glow_on(luxel_grid);
    if (!glow) return;
    for (vec4& value :
         light.try_emplace(glow_style(*glow, luxel_grid), luxel_grid.size).first->second.values)
        value += vec4(glow->lamp.color, 0);
}

}  // namespace leafcast::compiler
