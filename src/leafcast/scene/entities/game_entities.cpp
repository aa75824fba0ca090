#include "leafcast/scene/entities/game_entities.h"

#include <algorithm>

#include "leafcast/base/crowding.h"
#include "leafcast/scene/entities/ambience.h"
#include "leafcast/scene/entities/brushes.h"
#include "leafcast/scene/entities/movers.h"
#include "leafcast/scene/entities/paths.h"
#include "leafcast/scene/entities/triggers.h"
#include "leafcast/scene/map/light_styles.h"

namespace leafcast {
namespace {

void make_light(EntityDraft& draft) {
    const std::optional<SwitchedLight> light = switched_light(draft.entity);
    if (!light) return;
    std::vector<char>& letters = draft.scene.game_entities.letters;
    draft.record.kind = EntityKind::Light;
    draft.record.detail = light->style;
    draft.record.list = {size_of(letters), size_of(light->pattern)};
    draft.record.starts_on = light->starts_on;
    draft.record.obeys = true;
    letters.insert(letters.end(), light->pattern.begin(), light->pattern.end());
}

void make_sprite(EntityDraft& draft) {
    if (draft.record.actor == kNone || draft.record.name == kNone) return;
    const Actor& sprite = draft.scene.actors[draft.record.actor];
    draft.record.kind = EntityKind::Toggled;
    draft.record.starts_on = sprite.visible;
    draft.record.obeys = true;
}

void make_toggled_wall(EntityDraft& draft) {
    draft.record.kind = EntityKind::Toggled;
    draft.record.detail = draft.entity.class_name() == "func_clip" ? 0 : 1;
    draft.record.starts_on = draft.brush().blocks;
    draft.record.obeys = true;
}

void make_wall(EntityDraft& draft) {
    if (draft.record.name == kNone) return;
    draft.record.kind = EntityKind::TextureToggle;
    draft.record.starts_on = draft.brush().toggled;
    draft.record.obeys = true;
}

/// A button that does not move. It is meant to be shot, or used.
void make_target(EntityDraft& draft) {
    constexpr int kStartsOn = 2;
    draft.record.kind = EntityKind::TextureToggle;
    draft.record.starts_on = draft.brush().toggled |= draft.entity.has_flag(kStartsOn);
    draft.record.obeys = draft.record.by_hand = true;
    draft.send_to_targets(OutputEvent::Fired, Signal::On);
    draft.send_to_targets(OutputEvent::Home, Signal::Off);
}

void make_conveyor(EntityDraft& draft) {
    if (draft.record.name != kNone) draft.record.kind = EntityKind::Conveyor;
}

/// With no weapons, the hand breaks what a crowbar would.
void make_breakable(EntityDraft& draft) {
    constexpr int kOnlyBySignal = 1;
    constexpr int kByTouchOrWeight = 2 | 4;
    constexpr int kUnbreakableGlass = 7;
    if (draft.entity.integer("material") == kUnbreakableGlass) return;
    draft.record.kind = EntityKind::Breakable;
    draft.record.by_hand = !draft.entity.has_flag(kOnlyBySignal);
    draft.record.by_touch = draft.record.by_hand && draft.entity.has_flag(kByTouchOrWeight);
    draft.send_to_targets();
}

enum Needs : unsigned { kPoint = 0, kBrush = 1, kHalfLife = 2, kQuake = 4 };

struct ActingClass {
    std::string_view name;
    void (*make)(EntityDraft&);
    unsigned needs;
};

constexpr ActingClass kClasses[] = {
    {"ambient_generic", make_ambient, kHalfLife},
    {"button_target", make_target, kBrush | kHalfLife},
    {"env_sprite", make_sprite, kHalfLife},
    {"func_breakable", make_breakable, kBrush},
    {"func_button", make_button, kBrush},
    {"func_clip", make_toggled_wall, kBrush | kHalfLife},
    {"func_conveyor", make_conveyor, kBrush | kHalfLife},
    {"func_door", make_door, kBrush},
    {"func_door_rotating", make_door, kBrush | kHalfLife},
    {"func_door_secret", make_secret_door, kBrush | kQuake},
    {"func_pendulum", make_pendulum, kBrush | kHalfLife},
    {"func_plat", make_platform, kBrush},
    {"func_platrot", make_platform, kBrush | kHalfLife},
    {"func_rot_button", make_button, kBrush | kHalfLife},
    {"func_rotating", make_fan, kBrush | kHalfLife},
    {"func_tracktrain", make_track_train, kBrush | kHalfLife},
    {"func_train", make_train, kBrush},
    {"func_wall", make_wall, kBrush},
    {"func_wall_toggle", make_toggled_wall, kBrush | kHalfLife},
    {"func_water", make_door, kBrush | kHalfLife},
    {"game_counter", make_counter, kHalfLife},
    {"momentary_door", make_door, kBrush | kHalfLife},
    {"momentary_rot_button", make_button, kBrush | kHalfLife},
    {"multi_manager", make_manager, kHalfLife},
    {"multisource", make_multi_source, kHalfLife},
    {"path_corner", make_corner, kPoint},
    {"path_track", make_track, kHalfLife},
    {"trigger_auto", make_starter, kHalfLife},
    {"trigger_counter", make_counter, kPoint},
    {"trigger_multiple", make_trigger, kBrush},
    {"trigger_once", make_trigger, kBrush},
    {"trigger_push", make_push, kBrush},
    {"trigger_relay", make_relay, kPoint},
    {"trigger_secret", make_trigger, kBrush | kQuake},
    {"trigger_teleport", make_teleport, kBrush},
};

void make(EntityDraft& draft) {
    const unsigned has =
        (draft.record.brush != kNone ? kBrush : kPoint) | (draft.quake ? kQuake : kHalfLife);
    const auto* found = std::ranges::find(kClasses, draft.entity.class_name(), &ActingClass::name);
    if (found != std::end(kClasses) && (found->needs & ~has) == 0) found->make(draft);
    make_light(draft);
    if (draft.quake) add_quake_ambience(draft);
}

/// For each entity, an entity that only knows its brush, actor or decal.
std::vector<GameEntity> bare_game_entities(const Scene& scene) {
    std::vector<GameEntity> bare(scene.entities.size());
    for (uint32_t i = 0; i < bare.size(); ++i) bare[i].number = i;
    for (uint32_t i = 0; i < scene.brushes.size(); ++i) bare[scene.brushes[i].entity].brush = i + 1;
    for (uint32_t i = 0; i < scene.actors.size(); ++i) bare[scene.actors[i].entity].actor = i;
    for (const auto& [entity, texture] : scene.waiting_decals) {
        bare[entity].kind = EntityKind::Decal;
        bare[entity].detail = texture;
    }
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
    team_doors(scene);
    link_paths(scene, index);
    link_multi_sources(scene, index);
}

}  // namespace leafcast
