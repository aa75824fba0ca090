#include "leafcast/compile/light/ambient.h"

#include "leafcast/system/parallel.h"

namespace leafcast::compiler {
namespace {

ivec2 halved(ivec2 size) {
    return (size + 1) / 2;
}

}  // namespace

AmbientLight::AmbientLight(std::span<const LuxelGrid> luxel_grids, const Rays& rays,
                           const LightSettings& settings, std::span<const vec3> albedos,
                           const Effort& effort)
    : luxel_grids_(luxel_grids),
      rays_(rays),
      settings_(settings),
      albedos_(albedos),
      spacing_(effort.spacing),
      sheets_(luxel_grids.size()) {
    for (int i = 0; i < effort.rays; ++i) {
        const vec2 place = point_in_disc(i, effort.rays);
        directions_.emplace_back(place, std::sqrt(1 - dot(place, place)));
    }
    uint64_t patches = 0;
    for (size_t face = 0; face < luxel_grids.size(); ++face) {
        const LuxelGrid& luxel_grid = luxel_grids[face];
        if (!luxel_grid.is_lit) continue;
        Sheet& sheet = sheets_[face];
        const auto spacing = static_cast<float>(spacing_);
        sheet.first = floor(vec2(luxel_grid.first) / spacing);
        ivec2 size =
            ivec2(ceil(vec2(luxel_grid.first + luxel_grid.size - 1) / spacing)) - sheet.first + 1;
        sheet.sky = sheet.dirt = sheet.direct = sheet.bounced = Grid<vec4>(size);
        sheet.first_patch = static_cast<uint32_t>(patches);
        for (++patches; size != ivec2(1); size = halved(size)) patches += area_in(size);
    }
    check_limit(patches, (1U << 24) - 1, "patches of bounced light");
    patches_.resize(patches);
}

uint32_t AmbientLight::patch_at(uint32_t face, vec3 point, float distance) const {
    const LuxelGrid& luxel_grid = luxel_grids_[face];
    const Sheet& sheet = sheets_[face];
    ivec2 size = sheet.sky.size;
    ivec2 place =
        clamp(luxel_grid.luxel_at(point) / static_cast<float>(spacing_) - vec2(sheet.first) + 0.5F,
              vec2(0), vec2(size - 1));
    // A patch should be a few times as wide as the gap between two rays.
    const float wanted = 4 * distance / std::sqrt(static_cast<float>(directions_.size()));
    uint32_t patch = sheet.first_patch;
    for (int step = spacing_;
         static_cast<float>(step) * luxel_grid.luxel_size < wanted && size != ivec2(1); step *= 2) {
        patch += area_in(size);
        size = halved(size);
        place /= 2;
    }
    return patch + static_cast<uint32_t>(place.y * size.x + place.x);
}

void AmbientLight::look_from(const Spot& spot, ivec2 place, Sheet& sheet) const {
    const auto [across, up] = tangents_of(spot.normal);
    const size_t first = sheet.seen.size();
    vec3 sky(0);
    float closeness = 0;
    for (const vec3& local : directions_) {
        const vec3 direction = local.x * across + local.y * up + local.z * spot.normal;
        const std::optional<Rays::Hit> hit = rays_.first_hit(spot.point, direction);
        if (!hit) continue;
        if (rays_.is_sky(hit->face)) {
            // Quake's sky is brighter overhead, and is not wholly dimmed by slant.
            const float weight =
                settings_.rules == LightRules::HalfLife
                    ? 1
                    : (0.6F + 0.8F * std::abs(direction.z)) *
                          ((1 - settings_.sky_slant) / local.z + settings_.sky_slant) / 2;
            sky += weight * (direction.z >= 0 ? settings_.sky_above : settings_.sky_below);
            continue;
        }
        closeness += std::max(1 - hit->distance / settings_.dirt_depth, 0.0F);
        if (hit->face != kNone && settings_.bounces > 0 &&
            dot(direction, luxel_grids_[hit->face].plane.normal) < 0)
            sheet.seen.push_back(
                patch_at(hit->face, spot.point + direction * hit->distance, hit->distance) << 8 |
                1);
    }
    const auto rays = static_cast<float>(directions_.size());
    const float dirt = std::clamp(
        settings_.dirt_scale * std::pow(closeness / rays, settings_.dirt_gain), 0.0F, 1.0F);
    sheet.dirt[place] = {dirt, 0, 0, 1};
    sheet.sky[place] = {sky / rays * (1 - settings_.sky_dirt * dirt), 1};

    std::ranges::sort(std::span(sheet.seen).subspan(first));
    size_t end = first;
    for (size_t i = first; i < sheet.seen.size(); ++i) {
        const bool repeats = end > first && sheet.seen[end - 1] >> 8 == sheet.seen[i] >> 8;
        repeats ? ++sheet.seen[end - 1] : sheet.seen[end++] = sheet.seen[i];
    }
    sheet.seen.resize(end);
}

void AmbientLight::look_round(uint32_t face) {
    const LuxelGrid& luxel_grid = luxel_grids_[face];
    Sheet& sheet = sheets_[face];
    const float margin = 1.5F * static_cast<float>(spacing_) * luxel_grid.luxel_size;
    for_each_place(sheet.sky.size, [&](ivec2 place) {
        if (const auto spot = rays_.spot_at(luxel_grid, (sheet.first + place) * spacing_, margin))
            look_from(*spot, place, sheet);
        sheet.seen_ends.push_back(size_of(sheet.seen));
    });
    sheet.seen.shrink_to_fit();
    fill_gaps(sheet.dirt);
}

vec4 AmbientLight::at_luxel(uint32_t face, const Grid<vec4>& grid, ivec2 luxel) const {
    const ivec2 place = luxel_grids_[face].first + luxel - sheets_[face].first * spacing_;
    const ivec2 low = place / spacing_;
    const ivec2 high = min(low + 1, grid.size - 1);
    const vec2 part = vec2(place % spacing_) / static_cast<float>(spacing_);
    return mix(mix(grid[low], grid[{high.x, low.y}], part.x),
               mix(grid[{low.x, high.y}], grid[high], part.x), part.y);
}

Grid<float> AmbientLight::dirt_on(uint32_t face) const {
    Grid<float> dirt(luxel_grids_[face].size);
    if ((luxel_grids_[face].lighting->flags & FaceLighting::TakesNoDirt) != 0) return dirt;
    for_each_place(dirt.size,
                   [&](ivec2 luxel) { dirt[luxel] = at_luxel(face, sheets_[face].dirt, luxel).x; });
    return dirt;
}

void AmbientLight::take_direct(uint32_t face, const Grid<vec4>& light) {
    Sheet& sheet = sheets_[face];
    for_each_place(light.size, [&](ivec2 luxel) {
        const ivec2 place = luxel_grids_[face].first + luxel - sheet.first * spacing_;
        for (const ivec2 lean : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)})
            sheet.direct[(place + lean * (spacing_ - 1)) / spacing_] +=
                vec4(max(vec3(light[luxel]), 0.0F), 1);
    });
    fill_gaps(sheet.direct);
}

void AmbientLight::give_back(uint32_t face) {
    const LuxelGrid& luxel_grid = luxel_grids_[face];
    const Sheet& sheet = sheets_[face];
    const vec3 albedo = mix(vec3(0.5F), albedos_[luxel_grid.texture], settings_.bounce_color);
    // Points beyond the face's edge count for little in the coarser copies.
    Grid<vec4> level(sheet.sky.size);
    for_each_place(level.size, [&](ivec2 place) {
        const vec3 light = sheet.direct[place] + sheet.sky[place] + sheet.bounced[place];
        level[place] = vec4(light * albedo, 1) * (sheet.sky[place].w > 0 ? 1 : 0.01F);
    });
    for (uint32_t patch = sheet.first_patch;;) {
        for (const vec4& value : level.values) patches_[patch++] = value / value.w;
        if (level.size == ivec2(1)) return;
        Grid<vec4> coarser(halved(level.size));
        for_each_place(level.size, [&](ivec2 place) { coarser[place / 2] += level[place]; });
        level = std::move(coarser);
    }
}

void AmbientLight::gather(Sheet& sheet) const {
    uint32_t at = 0;
    for (size_t point = 0; point < sheet.seen_ends.size(); ++point) {
        vec3 sum(0);
        for (; at < sheet.seen_ends[point]; ++at)
            sum += patches_[sheet.seen[at] >> 8] * static_cast<float>(sheet.seen[at] & 0xff);
        sheet.bounced.values[point] = {sum / static_cast<float>(directions_.size()), 0};
    }
}

void AmbientLight::bounce() {
    for (uint32_t round = 0; round < settings_.bounces; ++round) {
        parallel_for(size_of(sheets_), [&](uint32_t face) {
            if (luxel_grids_[face].is_lit) give_back(face);
        });
        parallel_for(sheets_.size(), [&](size_t face) { gather(sheets_[face]); });
    }
}

void AmbientLight::add_to(uint32_t face, Grid<vec4>& light) const {
    const Sheet& sheet = sheets_[face];
    Grid<vec4> sum = sheet.sky;
    for (size_t i = 0; i < sum.values.size(); ++i) {
        sum.values[i] += sheet.bounced.values[i] * settings_.bounce_scale *
                         (1 - settings_.bounce_dirt * sheet.dirt.values[i].x);
    }
    fill_gaps(sum);
    for_each_place(light.size, [&](ivec2 luxel) { light[luxel] += at_luxel(face, sum, luxel); });
}

}  // namespace leafcast::compiler
