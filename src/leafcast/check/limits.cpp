// The limits are those of the original engines. Later ones raise most of them.
#include <set>

#include "leafcast/check/parts.h"

namespace leafcast {
namespace {

constexpr uint32_t kPageSide = 128;
constexpr size_t kPages = 64;

/// The games' GL renderers drop each lightmap, in the faces' order, at the lowest place in the
/// first page that has room for it.
size_t light_pages(const Scene& scene) {
    using Skyline = std::array<uint32_t, kPageSide>;
    std::vector<Skyline> pages;
    const auto drop_into = [](Skyline& page, const SceneLightmap& map) {
        uint32_t lowest = kPageSide;
        uint32_t place = 0;
        for (uint32_t x = 0; x + map.width < kPageSide; ++x) {
            const auto under = std::span(page).subspan(x, map.width);
            if (under[0] >= lowest || std::ranges::max(under) >= lowest) continue;
            lowest = std::ranges::max(under);
            place = x;
        }
        if (lowest + map.height > kPageSide) return false;
        std::fill_n(&page[place], map.width, lowest + map.height);
        return true;
    };
    for (const SceneFace& face : scene.faces) {
        // Far past the limit, the exact count is not worth its time.
        if (pages.size() >= 4 * kPages) break;
        if (!face.lit || std::max(face.lightmap.width, face.lightmap.height) >= kPageSide) continue;
        if (std::ranges::none_of(pages,
                                 [&](Skyline& page) { return drop_into(page, face.lightmap); }))
            drop_into(pages.emplace_back(), face.lightmap);
    }
    return pages.size();
}

/// Those that are only for the compiler, or for a decal, go as the level starts.
bool stays(const Entity& entity) {
    const std::string_view name = entity.class_name();
    const bool is_light = name == "light" || name == "light_spot" || name == "light_environment";
    return name != "info_null" && name != "info_node" && name != "info_node_air" &&
           (entity.has("targetname") || (!is_light && name != "infodecal"));
}

}  // namespace

std::vector<LimitUse> limits_of(const Bsp& bsp) {
    const uint64_t most_faces = narrow_bsp::most_faces(bsp.game());
    return {{"leaves", bsp.vis_leaves, 8192},
            {"nodes", bsp.nodes.size(), narrow_bsp::kNodes},
            {"clip nodes", bsp.clip_nodes.size(), narrow_bsp::kClipNodes},
            {"faces", bsp.faces.size(), most_faces},
            {"faces in leaves", bsp.leaf_faces.size(), most_faces},
            {"vertices", bsp.vertices.size(), narrow_bsp::kVertices},
            {"texture mappings", bsp.texinfos.size(), narrow_bsp::kTexinfos}};
}

void add_limits_of(const Scene& scene, const std::vector<Need>& needs,
                   std::vector<LimitUse>& limits) {
    const bool quake = scene.game == Game::Quake;
    const auto count = [&](Need::Kind kind) {
        return static_cast<uint64_t>(std::ranges::count(needs, kind, &Need::kind));
    };
    std::set<std::string_view> brush_models{"*0"};
    for (const Entity& entity : scene.entities) {
        if (entity.text("model").starts_with('*')) brush_models.insert(entity.text("model"));
    }
    uint64_t luxels = 0;
    for (const SceneFace& face : scene.faces)
        luxels = std::max<uint64_t>({luxels, face.lightmap.width, face.lightmap.height});
    const vec3 reach = max(abs(scene.models[0].bounds.min), abs(scene.models[0].bounds.max));
    limits.insert(limits.end(),
                  {{"lightmap pages", light_pages(scene), kPages},
                   {"luxels along a face", luxels, quake ? 18U : 17U},
                   {"models and sprites",
                    brush_models.size() + count(Need::Kind::Model) + count(Need::Kind::Sprite),
                    quake ? 256U : 512U},
                   {"sounds", count(Need::Kind::Sound), quake ? 256U : 512U},
                   {"entities", static_cast<uint64_t>(std::ranges::count_if(scene.entities, stays)),
                    quake ? 600U : 900U},
                   {"units from the origin",
                    static_cast<uint64_t>(std::max({reach.x, reach.y, reach.z})), 4096}});
}

}  // namespace leafcast
