#include "leafcast/scene/map/decals.h"

#include <map>

#include "leafcast/core/limits.h"

namespace leafcast {
namespace {

/// The decal's texture, clear wherever the face's own is.
SceneTexture cut_to(const Scene& scene, const SceneFace& face, SceneTexture decal, vec3 origin) {
    const Projection& on_wall = scene.mappings[face.mapping].texture;
    const SceneTexture& wall = scene.textures[scene.material_of(face).texture];
    const Projection own = decal_projection(on_wall, origin, decal.width, decal.height);
    const auto clear = static_cast<uint8_t>(std::ranges::min_element(decal.palette, {}, &Rgba::a) -
                                            decal.palette.begin());
    const vec2 middle = on_wall.at(origin);
    const vec2 scale(length(vec3(on_wall.u)) / length(vec3(own.u)),
                     length(vec3(on_wall.v)) / length(vec3(own.v)));
    for (uint32_t i = 0; i < decal.texels.size(); ++i) {
        const vec2 place =
            (vec2(i % decal.width, i / decal.width) + 0.5F) / vec2(decal.width, decal.height);
        const vec2 repeat = fract(middle + (place - 0.5F) * scale);
        if (!(repeat.x >= 0 && repeat.y >= 0)) continue;
        const glm::uvec2 texel = min(glm::uvec2(repeat * vec2(wall.width, wall.height)),
                                     glm::uvec2(wall.width - 1, wall.height - 1));
        if (wall.palette[wall.texels[texel.y * wall.width + texel.x]].a == 0)
            decal.texels[i] = clear;
    }
    return decal;
}

/// A decal on a grate shows only on its bars, so each of the first few gets a texture of its own.
void cut_to_grates(Scene& scene) {
    constexpr float kReach = 4;
    constexpr uint64_t kMostFaces = 1U << 22, kMostTexels = 1U << 22;
    uint64_t faces = 0;
    uint64_t texels = 0;
    for (const BrushEntity& brush : scene.brushes) {
        if (brush.appearance.blend != Blend::Masked || !brush.visible) continue;
        const BspModel& model = scene.brush_models[brush.model];
        for (SceneDecal& decal : scene.decals) {
            const vec3 origin = brush.placement.to_model(decal.origin);
            if (++faces > kMostFaces || texels > kMostTexels) return;
            if (!model.bounds.grown(kReach).contains(origin) ||
                scene.textures[decal.texture].palette.empty())
                continue;
            faces += model.faces.count;
            const std::span<const SceneFace> own = scene.faces_of(model);
            const auto face = std::ranges::find_if(own, [&](const SceneFace& each) {
                const SceneTexture& wall = scene.textures[scene.material_of(each).texture];
                return wall.traits.masked && !wall.palette.empty() &&
                       scene.plane_of(each).height_of(origin) > -0.5F &&
                       scene.bounds_of(each).grown(kReach).contains(origin);
            });
            if (face == own.end()) continue;
            scene.textures.push_back(cut_to(scene, *face, scene.textures[decal.texture], origin));
            decal.texture = size_of(scene.textures) - 1;
            texels += std::max<size_t>(scene.textures.back().texels.size(), 4096);
        }
    }
}

}  // namespace

void build_decals(Scene& scene, GameFiles& files, TextureLoader& textures, Warnings& warnings) {
    WadSet wads(files, "decals.wad", warnings);
    std::map<std::string, uint32_t> loaded;
    std::vector<std::string> missing;
    for (uint32_t index = 0; index < scene.entities.size(); ++index) {
        const Entity& entity = scene.entities[index];
        if (entity.class_name() != "infodecal" || !entity.has("texture")) continue;
        const auto [entry, fresh] =
            loaded.try_emplace(lower_case(entity.text("texture")), size_of(scene.textures));
        if (fresh) {
            check_limit(loaded.size(), limits::kDecals, "kinds of decal");
            scene.textures.push_back(textures.load_decal(entry->first, wads));
            if (scene.textures.back().missing) missing.push_back(entry->first);
        }
        if (entity.has("targetname")) {
            scene.waiting_decals.emplace_back(index, entry->second);
        } else {
            scene.decals.push_back({entity.vector("origin"), entry->second});
        }
    }
    check_limit(scene.decals.size(), limits::kDecals, "decals");
    cut_to_grates(scene);
    if (missing.empty()) return;
    warnings.push_back(diagnose(
        Code::MissingTexture, "missing decals show a checkerboard: {}; looked for decals.wad in {}",
        some_of(missing), files.describe()));
}

}  // namespace leafcast
