#include "leafcast/compile/light/direct.h"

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

/// Those that have gone, which it counts, and then those that have come. The notes get the new
/// ones.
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

/// Measures sources on one face: once a luxel, more finely where neighbours differ, and less for
/// the faint.
class FaceSampler {
public:
    FaceSampler(const Rays& rays, const LuxelGrid& face, int samples)
        : rays_(rays),
          face_(face),
          samples_(samples),
          middles_(face.size),
          parts_(face.size),
          amounts_(face.size) {
        for_each_place(face.size, [&](ivec2 luxel) {
            middles_[luxel] = rays.spot_at(face, face.first + luxel, margin_of(face));
            if (!middles_[luxel] && !face.is_bare && !parts_of(luxel).empty())
                middles_[luxel] = parts_of(luxel)[0];
        });
    }

    /// Bilinear filtering reaches no luxel that is further from the face.
    static float margin_of(const LuxelGrid& face) { return 1.5F * face.luxel_size; }

    [[nodiscard]] const std::optional<Spot>& spot_of(ivec2 luxel) const { return middles_[luxel]; }

    /// Of the source that was measured last.
    [[nodiscard]] float amount_at(ivec2 luxel) const { return amounts_[luxel]; }

    /// At luxels that are `stride` apart.
    void measure_coarsely(const Shine& shine, int stride) {
        const auto snapped = [&](ivec2 luxel, int more) {
            return min((luxel / stride + more) * stride, face_.size - 1);
        };
        const auto is_measured = [&](ivec2 luxel) {
            return all(equal(luxel, snapped(luxel, 0)) || equal(luxel, face_.size - 1));
        };
        for_each_place(face_.size, [&](ivec2 luxel) {
            if (is_measured(luxel)) measure_middle(shine, luxel);
        });
        for_each_place(face_.size, [&](ivec2 luxel) {
            if (is_measured(luxel) || !middles_[luxel]) return;
            const ivec2 low = snapped(luxel, 0);
            const ivec2 high = snapped(luxel, 1);
            const vec2 part = vec2(luxel - low) / vec2(max(high - low, 1));
            vec2 sum(0);
            for_each_place(ivec2(2), [&](ivec2 corner) {
                const vec2 nearness = abs(vec2(1 - corner) - part);
                if (const ivec2 other = low + corner * (high - low); middles_[other])
                    sum += nearness.x * nearness.y * vec2(amounts_[other], 1);
            });
            amounts_[luxel] = sum.y > 0 ? sum.x / sum.y : shine.at(*middles_[luxel], 0, 1);
        });
    }

    /// `unseen` is a difference between amounts.
    void measure_finely(const Shine& shine, float unseen) {
        // As a part of the brighter of two neighbours.
        const float steep = samples_ > 2 ? 0 : 0.4F;
        for_each_place(face_.size, [&](ivec2 luxel) { measure_middle(shine, luxel); });
        if (samples_ == 1) return;
        steep_.clear();
        for_each_place(face_.size, [&](ivec2 luxel) {
            const auto differs = [&](ivec2 step) {
                if (!middles_.has(luxel + step) || !middles_[luxel + step]) return false;
                const float a = std::abs(amounts_[luxel]);
                const float b = std::abs(amounts_[luxel + step]);
                return std::abs(a - b) > unseen + steep * std::max(a, b);
            };
            if (middles_[luxel] &&
                (differs({1, 0}) || differs({-1, 0}) || differs({0, 1}) || differs({0, -1})))
                steep_.push_back(luxel);
        });
        for (const ivec2 luxel : steep_) {
            const std::vector<Spot>& parts = parts_of(luxel);
            const auto count = static_cast<int>(parts.size());
            for (int turn = 0; turn < count; ++turn)
                amounts_[luxel] += shine.at(parts[static_cast<size_t>(turn)], turn + 1, count + 1);
            amounts_[luxel] /= static_cast<float>(count + 1);
        }
    }

private:
    void measure_middle(const Shine& shine, ivec2 luxel) {
        amounts_[luxel] = middles_[luxel] ? shine.at(*middles_[luxel], 0, 1) : 0;
    }

    const std::vector<Spot>& parts_of(ivec2 luxel) {
        if (parts_[luxel]) return *parts_[luxel];
        std::vector<Spot>& parts = parts_[luxel].emplace();
        parts.reserve(area_in(ivec2(samples_)));
        for_each_place(ivec2(samples_), [&](ivec2 part) {
            const vec2 aside = (vec2(part) + 0.5F) / static_cast<float>(samples_) - 0.5F;
            if (const auto spot =
                    rays_.spot_at(face_, vec2(face_.first + luxel) + aside, margin_of(face_)))
                parts.push_back(*spot);
        });
        return parts;
    }

    const Rays& rays_;
    const LuxelGrid& face_;
    int samples_;
    Grid<std::optional<Spot>> middles_;
    Grid<std::optional<std::vector<Spot>>> parts_;  ///< found when they are first needed
    std::vector<ivec2> steep_;

    Grid<float> amounts_;
};

/// Tints light by the veils on its way, and returns its style then. It can have only one, so that
/// is kNone behind the shadow of another.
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

/// As VHLT does, whose luxels are each a square one and a half wide.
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
        const float faintness = thresholds.faint / most;
        faintness > 0.5F
            ? sampler->measure_coarsely(shine, faintness > 4   ? 8
                                               : faintness > 1 ? 3
                                                               : 2)
            : sampler->measure_finely(shine, thresholds.faint / 2 / largest_part(lamp.color));
        sums.is_known.resize(area_in(luxel_grid.size));
        for_each_place(luxel_grid.size, [&](ivec2 luxel) {
            const std::optional<Spot>& spot = sampler->spot_of(luxel);
            const size_t index = index_in(luxel_grid.size, luxel);
            sums.is_known[index] = spot ? 1 : 0;
            if (!spot || sampler->amount_at(luxel) == 0) return;
            vec3 color =
                lamp.color * (sampler->amount_at(luxel) * (lamp.dirt > 0 ? 1 - dirt(luxel) : 1));
            const uint32_t style =
                rays_.has_veils()
                    ? pass_veils(rays_, spot->point, shine.line_from(*spot), lamp.style, color)
                    : lamp.style;
            if (is_a_floor(source)) least[luxel] = max(least[luxel], style == 0 ? color : vec3(0));
            if (is_a_floor(source) || style == kNone) return;
            color *= kSumsAUnit * kBrightest / std::max(largest_part(color), kBrightest);
            const glm::uvec3 part = glm::ivec3(color + 0.5F);
            sums.of_style(style)[index] += change < gone_ ? 0U - part : part;
        });
    }
    return light_of(sums, least, rules_);
}

}  // namespace leafcast::compiler
