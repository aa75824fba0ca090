#include "leafcast/check/engine_rules.h"
#include "leafcast/check/parts.h"
#include "leafcast/formats/lightmap_extents.h"
#include "leafcast/scene/entities/brushes.h"

namespace leafcast {
namespace {

constexpr std::string_view kModels = "models and sprites";
constexpr std::string_view kSounds = "sounds";

/// The games' GL renderers drop each lightmap, in the faces' order, at the lowest place in the
/// first page that has room for it.
class LightPages {
public:
    explicit LightPages(const EngineRules& rules)
        : side_(rules.page_side), most_(rules.light_pages) {}

    void add(glm::uvec2 size) {
        // Far past the limit, the exact count is not worth its time.
        if (pages_.size() >= 4 * size_t{most_} || std::max(size.x, size.y) >= side_) return;
        // A page that had no room for a size never will.
        size_t& page = first_with_room_[{size.x, size.y}];
        for (;; ++page) {
            if (page == pages_.size()) pages_.emplace_back(side_);
            if (drop_into(pages_[page], size)) return;
        }
    }

    [[nodiscard]] size_t count() const { return pages_.size(); }

private:
    using Skyline = std::vector<uint32_t>;

    bool drop_into(Skyline& page, glm::uvec2 size) const {
        uint32_t lowest = side_;
        uint32_t place = 0;
        for (uint32_t x = 0; x + size.x < side_; ++x) {
            const auto under = std::span(page).subspan(x, size.x);
            if (under[0] >= lowest || std::ranges::max(under) >= lowest) continue;
            lowest = std::ranges::max(under);
            place = x;
        }
        if (lowest + size.y > side_) return false;
        std::fill_n(&page[place], size.x, lowest + size.y);
        return true;
    }

    uint32_t side_, most_;
    std::vector<Skyline> pages_;
    std::map<std::pair<uint32_t, uint32_t>, size_t> first_with_room_;
};

struct FaceUse {
    uint64_t pages = 0, luxels = 0, planes = 0, liquid_corners = 0;
};

glm::uvec2 lightmap_size(std::span<const vec3> points, const BspTexinfo& info, MapEngine engine) {
    constexpr float kMostLuxels = 1 << 20;
    const bool has_scales = engine == MapEngine::Xash3d;
    return min(lightmap_extents(points, has_scales ? info.light_space : info.texels,
                                has_scales ? info.light_step : 16)
                   .size,
               kMostLuxels);
}

/// Measures faces by the engine's rules, and not leafcast's: it knows nothing of BSPX, and minds
/// the case of `sky`.
FaceUse use_of_faces(const Bsp& bsp, MapEngine engine, const EngineRules& rules) {
    FaceUse use;
    LightPages pages(rules);
    std::vector<vec3> points;
    for (const BspFace& face : bsp.faces) {
        use.planes = std::max<uint64_t>(use.planes, face.plane + 1);
        const BspTexinfo& info = bsp.texinfos[face.texinfo];
        const std::string_view name =
            info.texture == kNone ? std::string_view() : bsp.textures[info.texture].name;
        const bool is_liquid =
            name.starts_with('*') || (!is_of_quake(engine) && name.starts_with('!'));
        if (is_liquid)
            use.liquid_corners = std::max<uint64_t>(use.liquid_corners, face.corners.count);
        const bool is_unlit = is_liquid || (engine == MapEngine::Quake ? name.starts_with("sky")
                                                                       : is_sky_texture(name));
        // Quake's engines make a lightmap for a special face too, though they do not test its size.
        if (face.corners.count == 0 || (info.special && (is_unlit || !is_of_quake(engine))))
            continue;

        points.clear();
        for (uint32_t i = face.corners.first; i < face.corners.end(); ++i)
            points.push_back(bsp.vertices[bsp.corners[i]]);
        const glm::uvec2 size = lightmap_size(points, info, engine);
        const uint32_t longest = std::max(size.x, size.y);
        if (!info.special || engine == MapEngine::Quake || longest >= rules.page_side)
            use.luxels = std::max<uint64_t>(use.luxels, longest);
        if (!is_unlit) pages.add(size);
    }
    use.pages = pages.count();
    return use;
}

/// Quake hands these to the client, and then frees them.
bool is_static(const Entity& entity) {
    const std::string_view name = entity.class_name();
    return name.starts_with("light_flame_") ||
           is_among(name, "light_globe light_torch_small_walltorch func_illusionary");
}

/// Whether an entity stays. Those that are only for the compiler, or for a decal, are removed as
/// the level starts.
bool stays(const Entity& entity) {
    const std::string_view name = entity.class_name();
    return !is_among(name, "info_null info_node info_node_air func_group") &&
           !name.starts_with("func_detail") &&
           (entity.has("targetname") ||
            !is_among(name, "light light_spot light_environment infodecal"));
}

struct EntityUse {
    uint64_t staying = 0, statics = 0, styles = 0, letters = 0, reach = 0;
};

EntityUse use_of_entities(const Bsp& bsp, MapEngine engine) {
    EntityUse use;
    for (const Entity& entity : bsp.entities) {
        for (const auto& [key, value] : entity.keys) {
            if (engine != MapEngine::QuakeSpasm || key != "wad")
                use.letters = std::max<uint64_t>(use.letters, value.size());
        }
        if (!is_in_play(entity, bsp.game())) continue;
        if (is_of_quake(engine) && is_static(entity)) {
            ++use.statics;
        } else if (stays(entity)) {
            ++use.staying;
        }
        const std::string_view name = entity.class_name();
        if (name.starts_with("light") && stays(entity) &&
            entity.integer("style") >= kFirstSwitchedStyle)
            use.styles = std::max(use.styles, static_cast<uint64_t>(entity.integer("style")) + 1);
        // Scenery may lie farther out, but a player cannot be there.
        const vec3 reach = abs(entity.vector("origin"));
        if (name.starts_with("info_player_") || name == "info_teleport_destination")
            use.reach =
                std::max(use.reach, static_cast<uint64_t>(std::max({reach.x, reach.y, reach.z})));
    }
    return use;
}

}  // namespace

std::vector<LimitUse> limits_of(const Bsp& bsp, std::span<const LoadedTexture> textures,
                                MapEngine engine, uint32_t most_entities) {
    const EngineRules rules = rules_of(engine, bsp.format);
    const FaceUse faces = use_of_faces(bsp, engine, rules);
    const EntityUse entities = use_of_entities(bsp, engine);
    uint64_t texels = 0;
    for (const LoadedTexture& texture : textures)
        texels = std::max(texels, uint64_t{texture.width} * texture.height);
    std::vector<LimitUse> limits{
        {"leaves", bsp.vis_leaves, rules.leaves},
        {"nodes", bsp.nodes.size(), rules.nodes},
        {"clip nodes", bsp.clip_nodes.size(), rules.clip_nodes},
        {"faces", bsp.faces.size(), rules.faces},
        {"faces of the world", bsp.models[0].faces.count, rules.world_faces},
        {"faces in leaves", bsp.leaf_faces.size(), rules.leaf_faces},
        {"planes of faces", faces.planes, rules.planes},
        {"vertices", bsp.vertices.size(), rules.vertices},
        {"texture mappings", bsp.texinfos.size(), rules.texinfos},
        {"textures", bsp.textures.size(), rules.textures},
        {"texels in a texture", texels, rules.texels},
        {"lightmap pages", faces.pages, rules.light_pages},
        {"luxels along a face", faces.luxels, rules.luxels},
        {"corners of a liquid", faces.liquid_corners, rules.liquid_corners},
        {"light styles", entities.styles, rules.light_styles},
        {kModels, bsp.models.size(), rules.models},
        {kSounds, 0, rules.sounds},
        {"entities", entities.staying,
         is_of_quake(engine) ? rules.entities : std::max(rules.entities, most_entities)},
        {"static entities", entities.statics, rules.static_entities},
        {"letters in a value", entities.letters, rules.value_letters},
        {"units from the origin", entities.reach, rules.coordinate}};
    std::erase_if(limits, [](const LimitUse& use) { return use.limit == 0; });
    return limits;
}

void count_precached(std::span<const Need> needs, std::vector<LimitUse>& limits) {
    std::set<std::string> counted;
    for (const Need& need : needs) {
        const bool is_model = need.kind == Need::Kind::Model || need.kind == Need::Kind::Sprite;
        if (!need.is_precached || (!is_model && need.kind != Need::Kind::Sound) ||
            !counted.insert(lower_case(need.name)).second)
            continue;
        const auto use = std::ranges::find(limits, is_model ? kModels : kSounds, &LimitUse::name);
        if (use != limits.end()) ++use->used;
    }
}

}  // namespace leafcast
