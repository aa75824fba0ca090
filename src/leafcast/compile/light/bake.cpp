#include "leafcast/compile/light/bake.h"

#include "leafcast/compile/light/ambient.h"
#include "leafcast/compile/light/light_notes.h"
#include "leafcast/compile/light/seams.h"
#include "leafcast/compile/light/store.h"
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
    const auto given_back = [&](Rgba color) {
        return color.a == 0 ? dvec3(0) : dvec3(linear[color.r], linear[color.g], linear[color.b]);
    };
    dvec3 sum(0);
    if (picture.palette.empty()) {
        for (const Rgba color : picture.image().pixels) sum += given_back(color);
    } else {
        std::array<uint32_t, 256> counts{};
        for (const uint8_t index : picture.texels) ++counts[index];
        for (size_t i = 0; i < counts.size(); ++i)
            sum += given_back(picture.palette[i]) * static_cast<double>(counts[i]);
    }
    return sum / (static_cast<double>(picture.width) * picture.height);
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
           std::ranges::any_of(lights.textures,
                               [](const TextureLighting& texture) { return texture.least > 0; }) ||
           std::ranges::any_of(stage.lightings, has_least);
}

bool needs_ambient(const Lights& lights) {
    const auto takes_dirt = [](const Lamp& lamp) { return lamp.dirt > 0; };
    return lights.settings.bounces > 0 || has_sky_light(lights.settings) ||
           std::ranges::any_of(lights.lamps, takes_dirt) ||
           std::ranges::any_of(lights.suns, takes_dirt) ||
           std::ranges::any_of(lights.glows, takes_dirt, &Glow::lamp);
}

/// Adds the other side of each face that light shines through, and returns those faces.
std::vector<uint32_t> add_backs(std::vector<LuxelGrid>& luxel_grids) {
    std::vector<uint32_t> fronts;
    for (uint32_t face = 0; face < luxel_grids.size(); ++face) {
        if (luxel_grids[face].takes_light() && luxel_grids[face].finish->translucency != vec3(0))
            fronts.push_back(face);
    }
    for (const uint32_t face : fronts) luxel_grids.push_back(luxel_grids[face].back());
    return fronts;
}

void shine_through(const LuxelGrid& luxel_grid, FaceLight& front, const FaceLight& back) {
    const vec4 part(luxel_grid.finish->translucency, 0);
    for (auto& [style, grid] : front) {
        for (vec4& value : grid.values) value *= 1.0F - part;
    }
    for (const auto& [style, grid] : back) {
        Grid<vec4>& sum = front.try_emplace(style, grid.size).first->second;
        for (size_t i = 0; i < grid.values.size(); ++i) sum.values[i] += part * grid.values[i];
    }
}

}  // namespace

void bake_light(Bsp& bsp, const LightStage& stage, const Lights& lights, const Effort& effort,
                LightNotes& notes, const Progress& progress, Warnings& warnings) {
    if (!has_any_light(lights, stage)) return void(notes = {});
    const LightSettings& settings = lights.settings;
    std::vector<LuxelGrid> luxel_grids = luxel_grids_of(bsp, stage, lights);
    std::vector<Seam> seams = seams_of(bsp, luxel_grids);
    smooth_normals(bsp, seams, luxel_grids);
    const std::vector<uint32_t> fronts = add_backs(luxel_grids);
    const std::span<const LuxelGrid> own_grids = std::span(luxel_grids).first(bsp.faces.size());
    check_luxels(luxel_grids);
    std::vector<vec3> albedos;
    for (const SceneTexture& picture : stage.pictures)
        albedos.push_back(albedo_of(picture, settings.rules));
    const Rays rays(bsp, stage, own_grids);
    if (!rays.has_sky() && (!lights.suns.empty() || has_sky_light(settings)))
        warnings.push_back(diagnose(Code::LostLight, "the sun lights nothing: no face is of sky"));
    std::optional<AmbientLight> ambient;
    if (needs_ambient(lights) || !notes.outlooks.empty())
        ambient.emplace(luxel_grids, rays, settings, albedos, effort, notes.outlooks);
    const Glows glows(lights, albedos);
    const DirectLight direct(bsp, luxel_grids, rays, sources_of(bsp, own_grids, lights, glows),
                             settings.rules, effort.samples, notes.direct);

    std::vector<FaceLight> faces(luxel_grids.size());
    StageMeter meter(progress, "light", faces.size());
    parallel_for(size_of(faces), [&](uint32_t face) {
        if (luxel_grids[face].takes_light()) {
            if (ambient) ambient->look_round(face);
            faces[face] =
                direct.on(face, [&](ivec2 luxel) { return ambient->dirt_at(face, luxel); });
        }
        meter.step();
    });
    if (ambient) ambient->add_to(faces);
    for (size_t i = 0; i < fronts.size(); ++i)
        shine_through(luxel_grids[fronts[i]], faces[fronts[i]], faces[own_grids.size() + i]);
    faces.resize(own_grids.size());
    parallel_for(size_of(faces), [&](uint32_t face) {
        if (!luxel_grids[face].is_lit) return;
        FaceLight& light = faces[face];
        for (vec4& value : light.try_emplace(0, luxel_grids[face].size).first->second.values)
            value += vec4(settings.ambient, 0);
        glows.add_own_light(luxel_grids[face], light);
        expose(light, settings);
        drop_faint_styles(light, lights);
    });
    std::erase_if(seams, [&](const Seam& seam) {
        const LuxelGrid& a = luxel_grids[seam.sides[0].face];
        const LuxelGrid& b = luxel_grids[seam.sides[1].face];
        return a.takes_light() != b.takes_light() || !glows.on(a) != !glows.on(b) ||
               a.finish->translucency != b.finish->translucency ||
               a.finish->fade_scale != b.finish->fade_scale;
    });
    stitch(bsp, *stage.thin_walls, seams, luxel_grids, faces);
    for (const LightCopy& copy : lights.copies) copy_light(copy, rays, own_grids, faces);
    store_light(bsp, own_grids, faces, lights, warnings);
}

}  // namespace leafcast::compiler
