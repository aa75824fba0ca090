#include "leafcast/compile/light/ambient.h"

#include <set>

#include "leafcast/system/parallel.h"

namespace leafcast::compiler {
namespace {

/// Light that is animated or switched bounces at most this often. It is faint by then, and a face
/// has room for few styles.
constexpr uint32_t kStyledBounces = 3;

vec4 between(const Grid<vec4>& grid, vec2 place) {
    const ivec2 low = place;
    const ivec2 high = min(low + 1, grid.size - 1);
    const vec2 part = place - vec2(low);
    return mix(mix(grid[low], grid[{high.x, low.y}], part.x),
               mix(grid[{low.x, high.y}], grid[high], part.x), part.y);
}

bool is_dark(const Grid<vec4>& grid) {
    constexpr float kUnseen = 1e-3F;
    return std::ranges::all_of(
        grid.values, [](vec4 value) { return all(lessThan(abs(vec3(value)), vec3(kUnseen))); });
}

}  // namespace

AmbientLight::AmbientLight(std::span<const LuxelGrid> luxel_grids, const Rays& rays,
                           const LightSettings& settings, std::span<const vec3> albedos,
                           const Effort& effort, std::vector<Outlook>& outlooks)
    : luxel_grids_(luxel_grids),
      settings_(settings),
      albedos_(albedos),
      lookout_(luxel_grids, rays, settings, effort),
      outlooks_(outlooks),
      dirts_(luxel_grids.size()),
      sheets_(luxel_grids.size()) {
    outlooks.resize(luxel_grids.size());
}

void AmbientLight::look_round(uint32_t face) {
    if (outlooks_[face].places.empty()) outlooks_[face] = lookout_.from(face);
    Grid<vec4>& dirt = dirts_[face] = Grid<vec4>(lookout_.lattice_of(face).size);
    std::ranges::transform(
        outlooks_[face].places, dirt.values.begin(),
        [](const Outlook::Place& place) { return vec4(place.dirt, 0, 0, place.is_open); });
    fill_gaps(dirt);
}

vec2 AmbientLight::place_of(uint32_t face, ivec2 luxel) const {
    return lookout_.lattice_of(face).place_of(luxel_grids_[face].first + luxel);
}

float AmbientLight::dirt_at(uint32_t face, ivec2 luxel) const {
    return luxel_grids_[face].lighting->has(FaceLighting::TakesNoDirt)
               ? 0
               : between(dirts_[face], place_of(face, luxel)).x;
}

vec3 AmbientLight::sky_at(const Outlook::Place& place) const {
    return (place.sky_above * settings_.sky_above + place.sky_below * settings_.sky_below +
            dot(place.skyward, settings_.sunward) * settings_.sky_slope) *
           (1 - settings_.sky_dirt * place.dirt);
}

Grid<vec4> AmbientLight::unbounced(uint32_t face, uint32_t style,
                                   std::span<const vec3> steady) const {
    const Outlook& outlook = outlooks_[face];
    Grid<vec4> light(lookout_.lattice_of(face).size);
    for (size_t i = 0; i < outlook.places.size(); ++i)
        light.values[i] = {style == 0 ? sky_at(outlook.places[i]) : vec3(0),
                           outlook.places[i].is_open};
    for (const Outlook::StyledLink& link : outlook.styled_links) {
        if (link.style == style)
            light.values[link.place] += vec4(steady[link.patch] / lookout_.rays_a_place(), 0);
    }
    return light;
}

void AmbientLight::take_direct(uint32_t face, uint32_t style, const FaceLight& light,
                               std::span<const vec3> steady) {
    Sheet& sheet = sheets_[face] = {};
    const auto own = light.find(style);
    if (outlooks_[face].places.empty() ||
        (own == light.end() && outlooks_[face].styled_links.empty()))
        return;
    sheet.direct = unbounced(face, style, steady);
    if (own == light.end()) return;
    Grid<vec4> sums(sheet.direct.size);
    for_each_place(own->second.size, [&](ivec2 luxel) {
        sums[ivec2(place_of(face, luxel) + 0.5F)] += vec4(max(vec3(own->second[luxel]), 0.0F), 1);
    });
    fill_gaps(sums);
    for (size_t i = 0; i < sums.values.size(); ++i)
        sheet.direct.values[i] += vec4(vec3(sums.values[i]), 0);
}

/// Sets the light that a face's patches give back. Returns its box, which is empty if it gives
/// none.
Box AmbientLight::give_back(uint32_t face) {
    const Sheet& sheet = sheets_[face];
    if (sheet.direct.values.empty() && sheet.gathered.values.empty()) return {};
    const Lattice& lattice = lookout_.lattice_of(face);
    const vec3 albedo =
        mix(vec3(0.5F), albedos_[luxel_grids_[face].texture], settings_.bounce_color);
    thread_local std::vector<vec4> level;
    level.assign(area_in(lattice.size), vec4(0));
    for_each_place(lattice.size, [&](ivec2 place) {
        const size_t i = index_in(lattice.size, place);
        for (const Grid<vec4>* part : {&sheet.direct, &sheet.gathered})
            level[i] += part->values.empty() ? vec4(0) : part->values[i];
        // In the coarser copies each counts for its share of the face, and for little if it is
        // buried.
        const vec2 share =
            mix(vec2(1), vec2(0.5F), equal(place, ivec2(0)) || equal(place, lattice.size - 1));
        level[i] = vec4(vec3(level[i]) * albedo, 1) *
                   (outlooks_[face].places[i].is_open != 0 ? share.x * share.y : 0.01F);
    });
    uint32_t patch = lattice.first_patch;
    for (ivec2 size = lattice.size;; size = halved(size)) {
        // Each coarser value lies no later than the first that goes into it.
        for_each_place(size, [&](ivec2 place) {
            const vec4 value = std::exchange(level[index_in(size, place)], vec4(0));
            patches_[patch++] = value / value.w;
            level[index_in(halved(size), place / 2)] += value;
        });
        if (size == ivec2(1))
            return patches_[patch - 1] == vec3(0) ? Box() : Box::around(luxel_grids_[face].corners);
    }
}

void AmbientLight::gather(uint32_t face) {
    const Outlook& outlook = outlooks_[face];
    Grid<vec4>& gathered = sheets_[face].gathered;
    if (gathered.values.empty()) gathered = Grid<vec4>(lookout_.lattice_of(face).size);
    uint32_t at = 0;
    for (size_t i = 0; i < outlook.places.size(); ++i) {
        vec3 sum(0);
        for (; at < outlook.places[i].links_end; ++at)
            sum += patches_[outlook.links[at] >> 8] * static_cast<float>(outlook.links[at] & 0xff);
        gathered.values[i] = {sum / lookout_.rays_a_place(), 0};
    }
}

void AmbientLight::bounce(uint32_t rounds) {
    patches_.assign(lookout_.patches(), vec3(0));
    patches_[Outlook::kSkyPatch] = settings_.sky_above;
    std::vector<Box> boxes(sheets_.size());
    for (uint32_t round = 0; round < rounds; ++round) {
        parallel_for(size_of(sheets_), [&](uint32_t face) { boxes[face] = give_back(face); });
        Box lit;
        for (const Box& box : boxes) lit.add(box);
        parallel_for(size_of(sheets_), [&](uint32_t face) {
            if (outlooks_[face].reach.overlaps(lit.grown(1))) gather(face);
        });
    }
}

void AmbientLight::add_sheet(uint32_t face, uint32_t style, FaceLight& light,
                             std::span<const vec3> steady) const {
    const Sheet& sheet = sheets_[face];
    if (sheet.direct.values.empty() && sheet.gathered.values.empty()) return;
    Grid<vec4> sum = unbounced(face, style, steady);
    for (size_t i = 0; i < sheet.gathered.values.size(); ++i)
        sum.values[i] += sheet.gathered.values[i] * settings_.bounce_scale *
                         (1 - settings_.bounce_dirt * dirts_[face].values[i].x);
    if (is_dark(sum)) return;
    fill_gaps(sum);
    Grid<vec4>& grid = light.try_emplace(style, luxel_grids_[face].size).first->second;
    for_each_place(grid.size,
                   [&](ivec2 luxel) { grid[luxel] += between(sum, place_of(face, luxel)); });
}

void AmbientLight::add_to(std::span<FaceLight> lights) {
    std::set<uint32_t> styles{0};
    for (size_t face = 0; face < lights.size(); ++face) {
        for (const auto& [style, grid] : lights[face]) styles.insert(style);
        for (const Outlook::StyledLink& link : outlooks_[face].styled_links)
            styles.insert(link.style);
    }
    std::vector<vec3> steady;  // the patches of style 0
    for (const uint32_t style : styles) {
        parallel_for(size_of(lights),
                     [&](uint32_t face) { take_direct(face, style, lights[face], steady); });
        bounce(style == 0 ? settings_.bounces : std::min(settings_.bounces, kStyledBounces));
        if (style == 0) steady = patches_;
        parallel_for(size_of(lights),
                     [&](uint32_t face) { add_sheet(face, style, lights[face], steady); });
    }
}

}  // namespace leafcast::compiler
