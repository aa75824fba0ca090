// A map's source as the compiler will build it: groups and layers folded in, and tools obeyed.
#pragma once

#include "leafcast/compile/brush.h"
#include "leafcast/compile/light/keys.h"
#include "leafcast/formats/bsp.h"
#include "leafcast/formats/map_source.h"

namespace leafcast::compiler {

struct PlannedModel {
    std::vector<Brush> brushes;  ///< relative to its origin
    uint32_t entity = 0;         ///< an index of Plan::entities
    vec3 origin{0};
    vec3 lit_origin{0};  ///< where it stands while the map is lit
    std::optional<Box> stated_bounds{};

    [[nodiscard]] Box bounds() const;
};

struct Plan {
    Game game = Game::HalfLife;
    LightRules rules = LightRules::HalfLife;
    std::vector<Entity> entities;  ///< the worldspawn first
    std::vector<PlannedModel> models;
    std::vector<std::string> textures;
    std::vector<BspTexinfo> texinfos;
    std::vector<FaceLighting> lightings;
    std::vector<Seed> seeds;
    /// The origin of the first entity of each targetname.
    std::map<std::string, vec3, std::less<>> places;

    [[nodiscard]] std::optional<vec3> place_of(std::string_view name) const;
};

/// It refuse()s a bad brush.
Plan plan_of(MapSource source, Game game, Warnings& warnings,
             std::optional<ClipType> clip_type = std::nullopt);

}  // namespace leafcast::compiler
