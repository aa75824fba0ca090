#include "leafcast/scene/entities/game_entities.h"

#include <algorithm>

#include "leafcast/base/crowding.h"
#include "leafcast/scene/entities/ambience.h"
#include "leafcast/scene/entities/brushes.h"
#include "leafcast/scene/entities/effects.h"
#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/entities/movers.h"
#include "leafcast/scene/entities/paths.h"
#include "leafcast/scene/entities/switches.h"
#include "leafcast/scene/entities/triggers.h"

namespace leafcast {
namespace {

void make(EntityDraft& draft) {
    const EntityClass& row = draft.row;
    if (row.behaviour && (!row.is_brush || draft.record.brush != kNone)) row.behaviour(draft);
    make_light(draft);
    if (draft.quake) add_quake_ambience(draft);
}

/// For each of the map's entities, a record that only knows its brush, actor or decal.
std::vector<GameEntity> bare_game_entities(const Scene& scene) {
    std::vector<GameEntity> bare(scene.entities.size());
    for (uint32_t i = 0; i < bare.size(); ++i) bare[i].number = i;
    for (uint32_t i = 0; i < scene.brushes.size(); ++i) bare[scene.brushes[i].entity].brush = i + 1;
    for (uint32_t i = 0; i < scene.actors.size(); ++i) bare[scene.actors[i].entity].actor = i;
    for (const auto& [entity, texture] : scene.waiting_decals) bare[entity].become(Decal{texture});
    return bare;
}

}  // namespace

void build_game_entities(Scene& scene) {
    GameEntityTables<Vector>& game_entities = scene.game_entities;
    const EntityIndex index(scene.entities);
    EntityNames names(scene);
    for (const GameEntity& bare : bare_game_entities(scene)) {
        if (!is_in_play(scene.entities[bare.number], scene.game)) continue;
        EntityDraft draft(scene, names, index, bare);
        make(draft);
        const GameEntity& record = draft.record;
        const bool removable =
            record.name != kNone && (record.brush != kNone || record.actor != kNone);
        if (record.kind == EntityKind::Static && !removable && record.sounds.running == kNone)
            continue;
        if (record.name != kNone) game_entities.by_name.push_back(size_of(game_entities.all));
        game_entities.all.push_back(record);
    }
    std::ranges::stable_sort(game_entities.by_name, {},
                             [&](uint32_t record) { return game_entities.all[record].name; });
    check_links(game_entities);
    add_render_keys(scene);
    team_doors(scene);
    link_paths(scene, index);
    link_multi_sources(scene, index);
}

}  // namespace leafcast
