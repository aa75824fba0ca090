#include "leafcast/compile/light/sources.h"

#include "leafcast/compile/bsp_queries.h"
#include "leafcast/core/limits.h"

namespace leafcast::compiler {
namespace {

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

uint32_t glow_style(const Glow& glow, const LuxelGrid& luxel_grid) {
    return glow.lamp.style != 0 || glow.is_placed != 0 ? glow.lamp.style
                                                       : luxel_grid.lighting->style;
}

bool is_in_group(const Glow& glow, const LuxelGrid& luxel_grid) {
    return glow.group == 0 || glow.group == luxel_grid.lighting->glow_group;
}

/// Copies of a glow's lamp, over a face.
void add_hung_lamps(const Bsp& bsp, const Glow& glow, const LuxelGrid& luxel_grid,
                    std::vector<Source>& sources) {
    // The underside of a liquid would light the same room again.
    const uint32_t leaf = leaf_at(bsp, 0, luxel_grid.center + luxel_grid.plane.normal);
    if (!luxel_grid.is_lit && is_liquid(bsp.leaves[leaf].contents)) return;
    Lamp lamp = glow.lamp;
    lamp.style = glow_style(glow, luxel_grid);
    if (lamp.direction == vec3(0)) lamp.direction = luxel_grid.plane.normal;
    std::vector<vec3> middles;
    add_grid_middles(Winding(luxel_grid.corners.begin(), luxel_grid.corners.end()), middles);
    for (const vec3& middle : middles) {
        lamp.origin = middle + glow.height * luxel_grid.plane.normal;
        sources.push_back({lamp});
    }
}

/// Mappers put lamps right in the plane of a wall.
vec3 out_of_walls(const Bsp& bsp, vec3 origin) {
    for (int way = 5; way >= 0 && is_solid_at(bsp, 0, origin); --way) {
        const vec3 place =
            origin + Plane::across(way / 2, 0).normal * (way % 2 == 0 ? 2.0F : -2.0F);
        if (!is_solid_at(bsp, 0, place)) return place;
    }
    return origin;
}

}  // namespace

Glows::Glows(const Lights& lights, std::span<const vec3> albedos)
    : lights_(lights), albedos_(albedos), by_texture_(albedos.size()) {
    for (const Glow& glow : lights.glows) by_texture_[glow.texture].push_back(&glow);
}

const Glow* Glows::on(const LuxelGrid& luxel_grid) const {
    const Glow* found = nullptr;
    float nearest = std::numeric_limits<float>::max();
    for (const Glow* glow : by_texture_[luxel_grid.texture]) {
        if (glow->height != 0 || !is_in_group(*glow, luxel_grid)) continue;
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

vec3 Glows::color_of(const Glow& glow, const LuxelGrid& luxel_grid) const {
    const vec3 stated =
        luxel_grid.lighting->glow_color.r < 0 ? glow.albedo : luxel_grid.lighting->glow_color;
    return glow.lamp.color * (stated.r < 0 ? albedos_[glow.texture] : stated);
}

void Glows::add_own_light(const LuxelGrid& luxel_grid, FaceLight& light) const {
    const Glow* glow = on(luxel_grid);
    if (!glow) return;
    const float scale =
        luxel_grid.lighting->glow_floor < 0 ? glow->own_scale : luxel_grid.lighting->glow_floor;
    const vec3 color =
        scale * (lights_.settings.rules == LightRules::Quake ? color_of(*glow, luxel_grid)
                                                             : glow->lamp.color);
    for (vec4& value :
         light.try_emplace(glow_style(*glow, luxel_grid), luxel_grid.size).first->second.values)
        value += vec4(color, 0);
}

void Glows::add_sources(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids,
                        std::vector<Source>& sources) const {
    for (uint32_t face = 0; face < luxel_grids.size(); ++face) {
        const LuxelGrid& luxel_grid = luxel_grids[face];
        for (const Glow* glow : by_texture_[luxel_grid.texture]) {
            if (glow->height != 0 && is_in_group(*glow, luxel_grid))
                add_hung_lamps(bsp, *glow, luxel_grid, sources);
        }
        check_limit(sources.size(), limits::kLamps, "lamps and glowing faces");
        const Glow* glow = on(luxel_grid);
        if (!glow) continue;
        const float rate = std::max(
            luxel_grid.lighting->glow_rate < 0 ? glow->rate : luxel_grid.lighting->glow_rate,
            0.01F);
        Source source{.lamp = glow->lamp, .panel = face, .gap = glow->gap};
        source.lamp.style = glow_style(*glow, luxel_grid);
        source.lamp.origin = luxel_grid.center;
        source.lamp.color = color_of(*glow, luxel_grid) * (glow->reach_scale / (rate * rate));
        source.area = static_cast<float>(
            area_of(Winding(luxel_grid.corners.begin(), luxel_grid.corners.end())));
        for (const vec3& corner : luxel_grid.corners)
            source.radius = std::max(source.radius, distance(corner, luxel_grid.center));
        if (source.lamp.color != vec3(0)) sources.push_back(source);
    }
}

std::vector<Source> sources_of(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids,
                               const Lights& lights, const Glows& glows) {
    std::vector<Source> sources;
    for (const Lamp& lamp : lights.lamps) sources.push_back({lamp});
    glows.add_sources(bsp, luxel_grids, sources);
    for (Source& source : sources) {
        if (source.panel == kNone) source.lamp.origin = out_of_walls(bsp, source.lamp.origin);
    }
    for (const Lamp& sun : lights.suns) sources.push_back({.lamp = sun, .is_sun = 1});
    return sources;
}

SourceIndex::SourceIndex(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids,
                         std::span<const Source> sources)
    : bsp_(bsp), words_((sources.size() + 63) / 64), rows_(words_ * (1 + bsp.vis_leaves)) {
    // Leaves that see alike share a row of vis, which is unpacked once for all the sources in them.
    std::map<uint32_t, std::pair<uint32_t, std::vector<uint64_t>>> by_vis;
    const auto add = [&](uint32_t leaf, size_t source) {
        auto& row =
            by_vis.try_emplace(bsp.leaves[leaf].vis_offset, leaf, words_).first->second.second;
        row[source / 64] |= uint64_t{1} << source % 64;
    };
    for (size_t i = 0; i < sources.size(); ++i) {
        const Source& source = sources[i];
        const Box box = source.panel == kNone ? Box{source.lamp.origin, source.lamp.origin}
                                              : Box::around(luxel_grids[source.panel].corners);
        if (source.is_sun != 0) {
            add(leaf_of(kSolidLeaf), i);  // which sees everything
        } else {
            for (const uint32_t leaf : open_leaves_in(bsp, box.grown(2))) add(leaf, i);
        }
    }
    for (const auto& [offset, entry] : by_vis) {
        const std::vector<bool> seen = leaves_seen_from(bsp, entry.first);
        for (size_t leaf = 0; leaf < seen.size(); ++leaf) {
            for (size_t word = 0; word < words_ && seen[leaf]; ++word)
                rows_[leaf * words_ + word] |= entry.second[word];
        }
    }
}

std::vector<uint32_t> SourceIndex::seeing(const Box& box) const {
    const std::vector<uint32_t> leaves = open_leaves_in(bsp_, box);
    std::vector<uint32_t> found;
    for (uint32_t word = 0; word < words_; ++word) {
        uint64_t bits = 0;
        for (const uint32_t leaf : leaves) bits |= rows_[leaf * words_ + word];
        for (; bits != 0; bits &= bits - 1)
            found.push_back(64 * word + static_cast<uint32_t>(std::countr_zero(bits)));
    }
    return found;
}

}  // namespace leafcast::compiler
