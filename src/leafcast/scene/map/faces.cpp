#include "leafcast/scene/map/faces.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "leafcast/core/limits.h"
#include "leafcast/formats/lightmap_extents.h"
#include "leafcast/scene/entities/appearance.h"
#include "leafcast/scene/map/materials.h"

namespace leafcast {
namespace {

class FaceBuilder {
public:
    FaceBuilder(Scene& scene, const Bsp& bsp, bool random_tiles)
        : scene_(scene),
          bsp_(bsp),
          tile_sets_(random_tiles ? random_tile_sets(scene)
                                  : std::vector<std::vector<uint32_t>>(scene.materials.size())),
          plain_mappings_(bsp.texinfos.size(), kNone) {
        for (Material& material : scene.materials)
            material.stated_width = stated_size(material.texture).x;
    }

    SceneFace build(uint32_t index) {
        const BspFace& record = bsp_.faces[index];
        const BspTexinfo& info = bsp_.texinfos[record.texinfo];
        const uint32_t named =
            std::min(info.texture, static_cast<uint32_t>(scene_.materials.size() - 1));
        SceneFace face;
        face.plane = record.plane;
        face.flipped = record.flipped;
        face.corners = record.corners;
        face.hidden = record.corners.count < 3;

        LightmapExtents extents{vec2(0), vec2(1)};
        if (!bsp_.stated_lightmaps.empty()) {
            const BspStatedLightmap& stated = bsp_.stated_lightmaps[index];
            extents.size = max(vec2(stated.width, stated.height), 1.0F);
        } else if (!face.hidden) {
            extents = lightmap_extents(scene_.points_of(face), info.light_space, record.light_step);
        }
        face.lit = takes_light(record, info, scene_.materials[named].kind);
        if (face.lit && has_samples(record)) face.lightmap = lightmap(record, extents);

        uint32_t material = named;
        if (const std::vector<uint32_t>& variants = tile_sets_[named]; !variants.empty()) {
            material =
                pick_random_tile(variants, extents.origin * record.light_step / stated_size(named));
        }
        face.mapping = mapping(index, named, material);
        return face;
    }

    [[nodiscard]] uint32_t faces_with_lost_light() const { return lost_; }

private:
    static bool has_samples(const BspFace& record) {
        return record.light_offset != kNone && record.styles[0] != kNoStyle;
    }

    [[nodiscard]] bool takes_light(const BspFace& record, const BspTexinfo& info,
                                   MaterialKind kind) const {
        if (scene_.light.empty() || kind == MaterialKind::Sky) return false;
        // Quake's newer compilers can light water, and leave it ordinary to say so.
        if (kind == MaterialKind::Water) {
            return scene_.game == Game::Quake && !info.special && has_samples(record);
        }
        return !info.special;
    }

    /// Keeps the styles whose samples the map really has.
    SceneLightmap lightmap(const BspFace& record, const LightmapExtents& extents) {
        const vec2 reach = abs(extents.origin);
        if (std::max(extents.size.x, extents.size.y) > limits::kLightmapSide ||
            std::max(reach.x, reach.y) > INT16_MAX) {
            ++lost_;
            return {};
        }
        SceneLightmap map{extents.origin,
                          static_cast<uint32_t>(extents.size.x),
                          static_cast<uint32_t>(extents.size.y),
                          0,
                          record.styles,
                          record.light_offset};
        while (map.style_count < kStylesPerFace && map.styles[map.style_count] != kNoStyle) {
            if (map.offset + uint64_t{map.block_bytes()} * (map.style_count + 1) >
                scene_.light.size()) {
                ++lost_;
                break;
            }
            ++map.style_count;
        }
        luxels_ += uint64_t{map.width} * map.height * map.style_count;
        check_limit(luxels_, limits::kLuxels, "luxels");
        return map.style_count > 0 ? map : SceneLightmap();
    }

    /// A texture's size as the map states it. The faces were mapped for that, whatever pixels were
    /// found.
    [[nodiscard]] vec2 stated_size(uint32_t texture) const {
        if (texture < bsp_.textures.size()) {
            const Miptex& record = bsp_.textures[texture];
            if (record.width > 0 && record.height > 0) return {record.width, record.height};
        }
        return {scene_.textures[texture].width, scene_.textures[texture].height};
    }

    /// Faces share a mapping unless a random tile or BSPX sets them apart from their texinfo.
    uint32_t mapping(uint32_t face, uint32_t named, uint32_t material) {
        const BspFace& record = bsp_.faces[face];
        const BspTexinfo& info = bsp_.texinfos[record.texinfo];
        const bool stated = !bsp_.stated_lightmaps.empty();
        uint32_t own = kNone;
        uint32_t& index =
            stated ? own
            : material == named && record.light_step == info.light_step
                ? plain_mappings_[record.texinfo]
                : other_mappings_.try_emplace({record.texinfo, material, record.light_step}, kNone)
                      .first->second;
        if (index != kNone) return index;

        Projection texture = info.texels.scaled(1.0F / stated_size(named));
        if (scene_.materials[named].kind == MaterialKind::Water) {
            // Water ignores its offsets, and repeats every 64 texels whatever its size.
            texture = info.texels.shifted(-info.texels.at(vec3(0))).scaled(vec2(1.0F / 64));
        }
        const Projection light = stated ? bsp_.stated_lightmaps[face].luxels
                                        : info.light_space.scaled(vec2(1 / record.light_step));
        index = static_cast<uint32_t>(scene_.mappings.size());
        scene_.mappings.push_back({texture, light, material});
        return index;
    }

    Scene& scene_;
    const Bsp& bsp_;
    std::vector<std::vector<uint32_t>> tile_sets_;
    std::vector<uint32_t> plain_mappings_;
    std::map<std::tuple<uint32_t, uint32_t, float>, uint32_t> other_mappings_;
    uint64_t luxels_ = 0;
    uint32_t lost_ = 0;
};

/// A Half-Life entity shows no sky, and only the top of its water: the sides and bottom usually
/// lie in the pool's walls. Each top face shows from both sides. Some compilers give it
/// one each way, and then the game blends it twice; if it is opaque, one face at a time will do.
void trim_entity_faces(Scene& scene, const BspModel& model, bool is_blended) {
    std::set<std::pair<float, bool>> tops;  // by height, and whether they face up
    const auto top_of = [&](const SceneFace& face) {
        const Plane plane = scene.plane_of(face);
        return std::pair(plane.distance * plane.normal.z, plane.normal.z > 0);
    };
    const auto faces = std::span(scene.faces).subspan(model.faces.first, model.faces.count);
    for (SceneFace& face : faces) {
        const MaterialKind kind = scene.material_of(face).kind;
        if (kind == MaterialKind::Sky) face.hidden = true;
        if (kind != MaterialKind::Water) continue;
        const bool level = vec2(scene.planes[face.plane].normal) == vec2(0);
        face.two_sided = level && top_of(face).first > model.bounds.min.z;
        face.hidden |= !face.two_sided;
        if (face.two_sided && !is_blended) tops.insert(top_of(face));
    }
    for (SceneFace& face : faces) {
        const auto [height, up] = top_of(face);
        if (tops.contains({height, !up})) face.two_sided = false;
    }
}

}  // namespace

void build_faces(Scene& scene, const Bsp& bsp, bool random_tiles, Warnings& warnings) {
    FaceBuilder builder(scene, bsp, random_tiles);
    scene.faces.reserve(bsp.faces.size());
    for (uint32_t i = 0; i < bsp.faces.size(); ++i) scene.faces.push_back(builder.build(i));
    if (const uint32_t lost = builder.faces_with_lost_light(); lost > 0) {
        warnings.push_back(diagnose(Code::DamagedLight,
                                    "{} faces lack light: the map holds too few samples for them",
                                    lost));
    }
    if (scene.game == Game::Quake) return;
    std::set<std::string_view> blended;  // brush models, as "*3"
    for (const Entity& entity : scene.entities) {
        if (is_translucent(brush_appearance(entity, scene.game).blend))
            blended.insert(entity.text("model"));
    }
    for (size_t i = 1; i < scene.brush_models.size(); ++i)
        trim_entity_faces(scene, scene.brush_models[i], blended.contains(formatted("*{}", i)));
}

}  // namespace leafcast
