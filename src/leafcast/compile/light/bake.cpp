#include "leafcast/compile/light/bake.h"

#include "leafcast/compile/light/ambient.h"
#include "leafcast/compile/light/seams.h"
#include "leafcast/core/limits.h"
#include "leafcast/system/parallel.h"

namespace leafcast::compiler {
namespace {

/// How much of the light on it a texture gives back.
vec3 albedo_of(const SceneTexture& picture, LightRules rules) {
    const bool half_life = rules == LightRules::HalfLife;
    std::array<float, 256> linear{};
    for (size_t i = 0; i < linear.size(); ++i) {
        const float value = picture.missing ? 0.5F : static_cast<float>(i) / 255;
        linear[i] = half_life ? half_life_albedo(value) : value;
    }
    dvec3 sum(0);
    const Image image = picture.image();
    for (const Rgba color : image.pixels) {
        if (color.a != 0) sum += dvec3(linear[color.r], linear[color.g], linear[color.b]);
    }
    return sum / static_cast<double>(image.pixels.size());
}

bool takes_light(const LuxelGrid& luxel_grid) {
    return luxel_grid.is_lit && (luxel_grid.lighting->flags & FaceLighting::TakesNoLight) == 0;
}

void check_luxels(std::span<const LuxelGrid> luxel_grids) {
    uint64_t luxels = 0;
    for (const LuxelGrid& luxel_grid : luxel_grids) luxels += area_in(luxel_grid.size);
    check_limit(luxels, limits::kCompiledLuxels, "luxels");
}

bool has_sky_light(const LightSettings& settings) {
    return settings.sky_above != vec3(0) || settings.sky_below != vec3(0);
}

bool has_any_light(const Lights& lights, const LightStage& stage) {
    const auto has_least = [](const FaceLighting& lighting) { return lighting.least != vec3(0); };
    return !lights.lamps.empty() || !lights.suns.empty() || !lights.glows.empty() ||
           has_sky_light(lights.settings) || lights.settings.least != vec3(0) ||
           lights.settings.ambient != vec3(0) ||
           std::ranges::any_of(lights.floors, [](float floor) { return floor > 0; }) ||
           std::ranges::any_of(stage.lightings, has_least);
}

bool needs_ambient(const Lights& lights) {
    const auto takes_dirt = [](const Lamp& lamp) { return lamp.dirt > 0; };
    return lights.settings.bounces > 0 || has_sky_light(lights.settings) ||
           std::ranges::any_of(lights.lamps, takes_dirt) ||
           std::ranges::any_of(lights.suns, takes_dirt) ||
           std::ranges::any_of(lights.glows, takes_dirt, &Glow::lamp);
}

void add_everywhere(Grid<vec4>& grid, vec3 light) {
    for (vec4& value : grid.values) value += vec4(light, 0);
}

struct StoredStyle {
    uint8_t style;
    Buffer samples;
};

/// From sums of light to the numbers that a map holds.
void expose(FaceLight& light, const LightSettings& settings) {
    for (auto& [style, grid] : light) {
        for (vec4& value : grid.values) {
            const vec3 color = 256.0F * pow(clamp(vec3(value) * (settings.scale / 256), 0.0F, 1e6F),
                                            vec3(settings.exponent));
            // Too bright a light keeps its hue.
            value = {color * settings.most / std::max({color.r, color.g, color.b, settings.most}),
                     0};
        }
    }
}

/// Style 0, and then the others that can be seen, the brightest first.
std::vector<StoredStyle> stored_styles(const FaceLight& light, vec3 floor,
                                       const LightSettings& settings) {
    constexpr uint8_t kLeastSeen = 3;
    std::vector<StoredStyle> styles;
    for (const auto& [style, grid] : light) {
        const vec3 least = style == 0 ? max(settings.least, floor) : vec3(0);
        Buffer samples;
        for (const vec4& value : grid.values)
            append(samples,
                   glm::vec<3, uint8_t>(
                       clamp(max(min(vec3(value), settings.most), least), 0.0F, 255.0F) + 0.5F));
        if (style == 0 || std::ranges::max(samples) >= kLeastSeen)
            styles.push_back({static_cast<uint8_t>(style), std::move(samples)});
    }
    std::ranges::stable_sort(
        styles.begin() + 1, styles.end(), std::greater(),
        [](const StoredStyle& each) { return std::ranges::max(each.samples); });
    return styles;
}

void store_light(Bsp& bsp, std::span<const LuxelGrid> luxel_grids, std::span<const FaceLight> all,
                 const LightSettings& settings, std::span<const float> floors, Warnings& warnings) {
    std::vector<vec3> crowded;
    for (size_t face = 0; face < all.size(); ++face) {
        if (!luxel_grids[face].is_lit) continue;
        const float floor = floors[luxel_grids[face].texture];
        const std::vector<StoredStyle> styles = stored_styles(
            all[face], floor < 0 ? luxel_grids[face].lighting->least : vec3(floor), settings);
        if (styles.size() > kStylesPerFace) crowded.push_back(round(luxel_grids[face].center));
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

}  // namespace

void bake_light(Bsp& bsp, const LightStage& stage, Lights lights, const Effort& effort,
                const Progress& progress, Warnings& warnings) {
    if (!has_any_light(lights, stage)) return;
    const LightSettings settings = lights.settings;
    const std::vector<float> floors = lights.floors;
    std::vector<LuxelGrid> luxel_grids = luxel_grids_of(bsp, stage);
    std::vector<Seam> seams = seams_of(bsp, luxel_grids);
    smooth_normals(bsp, seams, luxel_grids);
    check_luxels(luxel_grids);
    std::vector<vec3> albedos;
    for (const SceneTexture& picture : stage.pictures)
        albedos.push_back(albedo_of(picture, settings.rules));

    const Rays rays(bsp, stage, luxel_grids);
    if (!rays.has_sky() && (!lights.suns.empty() || has_sky_light(settings)))
        warnings.push_back(diagnose(Code::LostLight, "the sun lights nothing: no face is of sky"));
    std::optional<AmbientLight> ambient;
    if (needs_ambient(lights)) ambient.emplace(luxel_grids, rays, settings, albedos, effort);
    const DirectLight direct(bsp, luxel_grids, rays, std::move(lights), albedos);

    std::vector<FaceLight> faces(luxel_grids.size());
    StageMeter meter(progress, "light", faces.size());
    parallel_for(size_of(faces), [&](uint32_t face) {
        const LuxelGrid& luxel_grid = luxel_grids[face];
        if (takes_light(luxel_grid)) {
            if (ambient) ambient->look_round(face);
            faces[face] =
                direct.on(luxel_grid, effort.samples,
                          ambient ? ambient->dirt_on(face) : Grid<float>(luxel_grid.size));
            if (ambient) ambient->take_direct(face, faces[face][0]);
        }
        meter.step();
    });
    if (ambient) ambient->bounce();

    parallel_for(size_of(faces), [&](uint32_t face) {
        if (!luxel_grids[face].is_lit) return;
        FaceLight& light = faces[face];
        light.try_emplace(0, luxel_grids[face].size);
        if (ambient && takes_light(luxel_grids[face])) ambient->add_to(face, light[0]);
        add_everywhere(light[0], settings.ambient);
        direct.add_own_glow(luxel_grids[face], light);
        expose(light, settings);
    });
    std::erase_if(seams, [&](const Seam& seam) {
        const auto [a, b] = std::pair(seam.sides[0].face, seam.sides[1].face);
        return takes_light(luxel_grids[a]) != takes_light(luxel_grids[b]) ||
               direct.glows(luxel_grids[a]) != direct.glows(luxel_grids[b]);
    });
    stitch(bsp, *stage.thin_walls, seams, luxel_grids, faces);
    store_light(bsp, luxel_grids, faces, settings, floors, warnings);
}

}  // namespace leafcast::compiler
