#include "leafcast/scene/entities/game_entities.h"

#include <algorithm>

#include "leafcast/base/crowding.h"
#include "leafcast/scene/entities/ambience.h"
#include "leafcast/scene/entities/brushes.h"
#include "leafcast/scene/entities/effects.h"
#include "leafcast/scene/entities/entity_class.h"
#include "leafcast/scene/entities/makers.h"
#include "leafcast/scene/entities/monsters.h"
#include "leafcast/scene/entities/movers.h"
#include "leafcast/scene/entities/paths.h"
#include "leafcast/scene/entities/screens.h"
#include "leafcast/scene/entities/switches.h"
#include "leafcast/scene/entities/triggers.h"

namespace leafcast {
namespace {

void make(EntityDraft& draft) {
    const EntityClass& row = draft.row;
    if (row.behaviour && (!row.is_brush || draft.record.brush != kNone)) row.behaviour(draft);
    make_light(draft);
    if (draft.quake) add_quake_ambience(draft);
    if (draft.quake && draft.record.kind != EntityKind::Static) add_centre_print(draft);
    if (!row.behaviour && !row.is_inert && draft.record.kind == EntityKind::Static)
        make_foreign(draft);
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

/// Whether the map has an entity that may need the place of any named entity as it runs.
bool looks_up_places(const Scene& scene) {
    return std::ranges::any_of(scene.entities, [&](const Entity& entity) {
        const EntityClass& row = class_of(entity, scene.game);
        return row.acts_as(make_camera) || row.acts_as(make_retarget);
    });
}

}  // namespace

void build_game_entities(Scene& scene, EntityAssets& assets) {
    GameEntityTables<Vector>& game_entities = scene.game_entities;
    const EntityIndex index(scene.entities);
    EntityNames names(scene, assets.options.effects);
    const std::vector<GameEntity> bare = bare_game_entities(scene);
    const bool keeps_places = looks_up_places(scene);

    for (const GameEntity& start : bare) {
        if (!is_in_play(scene.entities[start.number], scene.game)) continue;
        EntityDraft draft(scene, names, index, assets, start);
        make(draft);
        const GameEntity& record = draft.record;
        const bool is_wanted = record.number >= scene.own_entities() ||
                               (record.name != kNone &&
                                (keeps_places || record.brush != kNone || record.actor != kNone));
        if (record.kind == EntityKind::Static && !is_wanted && record.sounds.running == kNone)
            continue;
        if (record.name != kNone) game_entities.by_name.push_back(size_of(game_entities.all));
        game_entities.all.push_back(record);
        game_entities.traits.push_back(draft.traits);
    }
    std::ranges::stable_sort(game_entities.by_name, {},
                             [&](uint32_t record) { return game_entities.all[record].name; });
    check_links(game_entities);
    check_crowds(game_entities);
    add_render_keys(scene);
    prepare_render_effects(scene, assets);
    link_beam_ends(scene, bare);
    team_doors(scene);
    link_paths(scene, index);
    link_multi_sources(scene, index);
    link_children(scene);
    cast_monsters(scene, names, assets.options.effects);
}

}  // namespace leafcast
