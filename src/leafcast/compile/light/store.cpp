#include "leafcast/compile/light/store.h"

namespace leafcast::compiler {
namespace {

struct StoredStyle {
    uint8_t style;
    uint8_t brightest;
    Buffer samples;
};

/// Style 0, and then the others, the brightest first.
std::vector<StoredStyle> stored_styles(const FaceLight& light, vec3 floor, const Lights& lights) {
    std::vector<StoredStyle> styles;
    for (const auto& [style, grid] : light) {
        const vec3 least = style == 0 ? max(lights.settings.least, floor) : vec3(0);
        Buffer samples;
        samples.reserve(3 * grid.values.size());
        for (const vec4& value : grid.values)
            append(samples,
                   glm::vec<3, uint8_t>(
                       clamp(max(min(vec3(value), lights.settings.most), least), 0.0F, 255.0F) +
                       0.5F));
        const uint8_t brightest = std::ranges::max(samples);
        styles.push_back({static_cast<uint8_t>(style), brightest, std::move(samples)});
    }
    std::ranges::stable_sort(styles.begin() + 1, styles.end(), std::greater(),
                             &StoredStyle::brightest);
    return styles;
}

/// The face and the luxel by which the games light a model there.
std::optional<std::pair<uint32_t, ivec2>> luxel_under(vec3 point, const Rays& rays,
                                                      std::span<const LuxelGrid> luxel_grids) {
    constexpr int kMostPassed = 16;
    for (int passed = 0; passed < kMostPassed; ++passed) {
        const std::optional<Rays::Hit> hit = rays.first_hit(point, {0, 0, -1});
        if (!hit) break;
        point.z -= hit->distance + 0.1F;
        if (hit->face == kNone) continue;
        const LuxelGrid& face = luxel_grids[hit->face];
        if (face.model == 0 && face.is_lit)
            return std::pair(hit->face, clamp(ivec2(floor(face.luxel_at(point))) - face.first,
                                              ivec2(0), face.size - 1));
    }
    return std::nullopt;
}

}  // namespace

void expose(FaceLight& light, const LightSettings& settings) {
    const auto exposed = [&](vec3 sum) {
        vec3 color = clamp(sum * (settings.scale / 256), 0.0F, 1e6F);
        color = 256.0F * (settings.exponent == 1 ? color : pow(color, vec3(settings.exponent)));
        // Too bright a light keeps its hue.
        return vec4(color * settings.most / std::max({color.r, color.g, color.b, settings.most}),
                    0);
    };
    std::vector<vec4>& steady = light.at(0).values;
    for (size_t i = 0; i < steady.size(); ++i) {
        const vec4 sum = std::exchange(steady[i], exposed(steady[i]));
        for (auto& [style, grid] : light) {
            // The game adds styles as they are stored, so by VHLT's rule each holds what it adds to
            // the steady light.
            vec4& value = grid.values[i];
            if (style != 0)
                value = settings.rules == LightRules::HalfLife
                            ? max(exposed(value + sum) - steady[i], 0.0F)
                            : exposed(value);
        }
    }
}

void drop_faint_styles(FaceLight& light, const Lights& lights) {
    std::erase_if(light, [&](const auto& each) {
        const float least = std::max(lights.least_kept[each.first], 1.0F) - 0.5F;
        return each.first != 0 && std::ranges::none_of(each.second.values, [&](vec4 value) {
                   return any(greaterThanEqual(vec3(value), vec3(least)));
               });
    });
}

void copy_light(const LightCopy& copy, const Rays& rays, std::span<const LuxelGrid> luxel_grids,
                std::span<FaceLight> faces) {
    const auto from = luxel_under(copy.from, rays, luxel_grids);
    const auto to = luxel_under(copy.to, rays, luxel_grids);
    if (!from || !to) return;
    const FaceLight given = faces[from->first];
    FaceLight& taker = faces[to->first];
    for (const auto& [style, grid] : given) taker.try_emplace(style, luxel_grids[to->first].size);
    for (auto& [style, grid] : taker) {
        const vec4 value = given.contains(style) ? given.at(style)[from->second] : vec4(0);
        // Some engines blend the four round the point.
        for_each_place(ivec2(2), [&, &luxels = grid](ivec2 step) {
            luxels[min(to->second + step, luxels.size - 1)] = value;
        });
    }
}

void store_light(Bsp& bsp, std::span<const LuxelGrid> luxel_grids, std::span<const FaceLight> faces,
                 const Lights& lights, Warnings& warnings) {
    constexpr uint8_t kMissed = 32;  // a style that is this bright
    std::vector<vec3> crowded;
    for (size_t face = 0; face < faces.size(); ++face) {
        if (!luxel_grids[face].is_lit ||
            luxel_grids[face].lighting->has(FaceLighting::HasNoLightmap))
            continue;
        const float floor = luxel_grids[face].finish->least;
        const std::vector<StoredStyle> styles = stored_styles(
            faces[face], floor < 0 ? luxel_grids[face].lighting->least : vec3(floor), lights);
        if (styles.size() > kStylesPerFace && styles[kStylesPerFace].brightest >= kMissed)
            crowded.push_back(round(luxel_grids[face].center));
        bsp.faces[face].light_offset = size_of(bsp.light);
        for (size_t i = 0; i < std::min<size_t>(styles.size(), kStylesPerFace); ++i) {
            bsp.faces[face].styles[i] = styles[i].style;
            bsp.light.insert(bsp.light.end(), styles[i].samples.begin(), styles[i].samples.end());
        }
    }
    if (!bsp.light.empty() && std::ranges::max(bsp.light) == 0)
        warnings.push_back(
            diagnose(Code::LostLight,
                     "the map is all black: its lights are in walls, or have no brightness"));
    if (crowded.empty()) return;
    warnings.push_back(
        diagnose(Code::LostLight,
                 "{} faces, one at {} {} {}, are lit in more than {} styles, and lose the faintest",
                 crowded.size(), crowded[0].x, crowded[0].y, crowded[0].z, kStylesPerFace));
}

}  // namespace leafcast::compiler
