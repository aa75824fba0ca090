#include "leafcast/compile/light/direct.h"

#include "leafcast/compile/light/face_sampler.h"

namespace leafcast::compiler {
namespace {

constexpr float kSumsAUnit = 1024;
constexpr float kBrightest = 16384;  ///< of one source: over a hundred times white

/// Amounts of light, before it is exposed.
struct Thresholds {
    float faintest;  ///< is not worth a ray
    float faint;     ///< has shadows that cannot be made out
};

Thresholds thresholds_of(LightRules rules) {
    return rules == LightRules::Quake ? Thresholds{0.1F, 4} : Thresholds{0.005F, 1};
}

bool comes_before(const Source& a, const Source& b) {
    return std::ranges::lexicographical_compare(std::as_bytes(std::span(&a, 1)),
                                                std::as_bytes(std::span(&b, 1)));
}

bool is_a_floor(const Source& source) {
    return source.lamp.falloff == Falloff::Floor && source.lamp.style == 0;
}

/// Returns the sources that have been removed since the notes, whose count goes in `gone`; then
/// those that have been added; then the floors. The notes are left with the present sources.
std::vector<Source> changes_to(std::vector<Source> sources, DirectNotes& notes, size_t& gone) {
    std::vector<Source> floors;
    std::ranges::copy_if(sources, std::back_inserter(floors), is_a_floor);
    std::erase_if(sources, is_a_floor);
    std::ranges::sort(sources, comes_before);
    std::vector<Source> changes;
    std::ranges::set_difference(notes.sources, sources, std::back_inserter(changes), comes_before);
    gone = changes.size();
    std::ranges::set_difference(sources, notes.sources, std::back_inserter(changes), comes_before);
    changes.insert(changes.end(), floors.begin(), floors.end());
    notes.sources = std::move(sources);
    return changes;
}

/// Tints light by the veils on its way, and returns the style that it has after them. Light can
/// have only one style, so the result is kNone behind a switched shadow of another.
uint32_t pass_veils(const Rays& rays, vec3 from, vec3 line, uint32_t style, vec3& color) {
    constexpr int kMostFaces = 8;
    constexpr float kPast = 0.25F;
    const FaceLighting* last = nullptr;
    const vec3 direction = line / std::max(length(line), kPast);
    float rest = length(line) - kPast;
    for (int i = 0; i < kMostFaces && rest > 0; ++i) {
        const std::optional<Rays::Veil> veil = rays.first_veil(from, direction, rest);
        if (!veil) break;
        from += direction * (veil->distance + kPast);
        rest -= veil->distance + kPast;
        if (std::exchange(last, veil->lighting) == veil->lighting) continue;  // its far side
        if (last->tint != vec3(0)) color *= last->tint;
        if (last->shadow_style == 0) continue;
        if (style != 0 && style != last->shadow_style) return kNone;
        style = last->shadow_style;
    }
    return style;
}

/// Blurs light as VHLT does, which averages each luxel over a square one and a half luxels wide.
void soften(Grid<vec4>& grid) {
    for (const ivec2 step : {ivec2(1, 0), ivec2(0, 1)}) {
        const Grid<vec4> before = grid;
        const auto is_known = [&](ivec2 luxel) { return before.has(luxel) && before[luxel].w > 0; };
        for_each_place(grid.size, [&](ivec2 luxel) {
            if (is_known(luxel) && is_known(luxel - step) && is_known(luxel + step))
                grid[luxel] +=
                    (before[luxel - step] + before[luxel + step] - 2.0F * before[luxel]) / 6.0F;
        });
    }
}

FaceLight light_of(DirectSums& sums, const Grid<vec3>& least, LightRules rules) {
    std::erase_if(sums.styles, [](const DirectSums::Style& each) {
        return std::ranges::count(each.values, glm::uvec3(0)) == std::ssize(each.values);
    });
    FaceLight light;
    light.try_emplace(0, least.size);
    for (const auto& [style, values] : sums.styles) {
        Grid<vec4>& grid = light.try_emplace(style, least.size).first->second;
        for (size_t i = 0; i < values.size(); ++i)
            grid.values[i] = {vec3(glm::ivec3(values[i])) / kSumsAUnit, 0};
    }
    for (auto& [style, grid] : light) {
        for (size_t i = 0; i < sums.is_known.size(); ++i) {
            if (style == 0 && least.values[i] != vec3(0))
                grid.values[i] = max(grid.values[i], vec4(least.values[i], 0));
            grid.values[i].w = sums.is_known[i];
        }
        if (rules == LightRules::HalfLife) soften(grid);
        fill_gaps(grid);
    }
    return light;
}

/// Sums are whole numbers that wrap round, so a lamp that has gone takes away just what it gave.
glm::uvec3 change_of_sum(vec3 color, bool has_gone) {
    color *= kSumsAUnit * kBrightest / std::max(largest_part(color), kBrightest);
    const glm::uvec3 part = glm::ivec3(color + 0.5F);
    return has_gone ? 0U - part : part;
}

}  // namespace

std::vector<glm::uvec3>& DirectSums::of_style(uint32_t style) {
    const auto found = std::ranges::find(styles, style, &Style::style);
    if (found != styles.end()) return found->values;
    styles.push_back({style, std::vector(is_known.size(), glm::uvec3(0))});
    return styles.back().values;
}

DirectLight::DirectLight(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids, const Rays& rays,
                         std::vector<Source> sources, LightRules rules, int samples,
                         DirectNotes& notes)
    : luxel_grids_(luxel_grids),
      rays_(rays),
      rules_(rules),
      samples_(samples),
      notes_(notes),
      changes_(changes_to(std::move(sources), notes, gone_)),
      index_(bsp, luxel_grids, changes_) {
    notes.faces.resize(luxel_grids.size());
}

FaceLight DirectLight::on(uint32_t face, const std::function<float(ivec2)>& dirt) const {
    const LuxelGrid& luxel_grid = luxel_grids_[face];
    const Thresholds thresholds = thresholds_of(rules_);
    const Box own = Box::around(luxel_grid.corners);
    const Box box = own.grown(FaceSampler::margin_of(luxel_grid) + 1);
    DirectSums& sums = notes_.faces[face];
    Grid<vec3> least(luxel_grid.size);
    std::optional<FaceSampler> sampler;
    for (const uint32_t change :
         index_.seeing(own.moved(2.0F * luxel_grid.plane.normal).grown(1))) {
        const Source& source = changes_[change];
        const Lamp& lamp = source.lamp;
        const Shine shine{rays_, source,
                          source.panel == kNone ? nullptr : &luxel_grids_[source.panel], luxel_grid,
                          thresholds.faintest};
        const float most = largest_part(shine.most_in(box) * lamp.color);
        if (most < thresholds.faintest) continue;
        if (!sampler) sampler.emplace(rays_, luxel_grid, samples_);
        sampler->measure(shine, most, thresholds.faint);
        sums.is_known.resize(area_in(luxel_grid.size));
        for_each_place(luxel_grid.size, [&](ivec2 luxel) {
            const std::optional<Spot>& spot = sampler->spot_of(luxel);
            const size_t index = index_in(luxel_grid.size, luxel);
            sums.is_known[index] = static_cast<uint8_t>(spot.has_value());
            if (!spot || sampler->amount_at(luxel) == 0) return;
            vec3 color =
                lamp.color * (sampler->amount_at(luxel) * (lamp.dirt > 0 ? 1 - dirt(luxel) : 1));
            const uint32_t style =
                rays_.has_veils()
                    ? pass_veils(rays_, spot->point, shine.line_from(*spot), lamp.style, color)
                    : lamp.style;
            if (style == kNone) return;
            if (!is_a_floor(source))
                sums.of_style(style)[index] += change_of_sum(color, change < gone_);
            else if (style == 0)
                least[luxel] = max(least[luxel], color);
        });
    }
    return light_of(sums, least, rules_);
}

}  // namespace leafcast::compiler
