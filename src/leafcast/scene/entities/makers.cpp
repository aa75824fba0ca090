#include "leafcast/scene/entities/makers.h"

#include "leafcast/core/limits.h"
#include "leafcast/scene/entities/movers.h"
#include "leafcast/scene/entities/switches.h"

namespace leafcast {
namespace {

/// What a breakable's `spawnobject` stands for, from 1.
constexpr std::string_view kSpawnObjects =
    "item_battery item_healthkit weapon_9mmhandgun ammo_9mmclip weapon_9mmAR ammo_9mmAR "
    "ammo_ARgrenades weapon_shotgun ammo_buckshot weapon_crossbow ammo_crossbow weapon_357 "
    "ammo_357 weapon_rpg ammo_rpgclip ammo_gaussclip weapon_handgrenade weapon_tripmine "
    "weapon_satchel weapon_snark weapon_hornetgun";

uint32_t count_or_endless(const Entity& entity, std::string_view key) {
    return entity.integer(key) > 0 ? static_cast<uint32_t>(entity.integer(key)) : kNone;
}

void add_children(Scene& scene, uint32_t maker, std::string_view class_name, vec3 origin,
                  uint32_t count) {
    const Entity& parent = scene.entities[maker];
    Entity child;
    child.set("classname", std::string(class_name));
    child.set("origin", formatted("{} {} {}", origin.x, origin.y, origin.z));
    child.set("angles", formatted("0 {} 0", parent.angles().y));
    if (class_of(parent, scene.game).acts_as(make_maker))
        child.set("targetname", std::string(parent.text("netname")));
    if (class_name.empty() || scene.entities.size() + count > limits::kEntities) return;
    scene.made_entities[maker] = {size_of(scene.entities), count};
    scene.entities.insert(scene.entities.end(), count, child);
}

}  // namespace

void add_made_entities(Scene& scene) {
    // Monsters do not wander off here, so a maker's place is free again only if a script takes one
    // away.
    constexpr uint32_t kMostAtOnce = 3;
    if (scene.game == Game::Quake) return;
    const std::vector<std::string_view> objects = split(kSpawnObjects, " ");
    std::map<uint32_t, Box> boxes;
    for (const BrushEntity& brush : scene.brushes) {
        if (scene.entities[brush.entity].has("spawnobject"))
            boxes[brush.entity] = brush.placement.to_world(scene.brush_models[brush.model].bounds);
    }
    for (uint32_t i = 0, count = size_of(scene.entities); i < count; ++i) {
        const Entity& entity = scene.entities[i];
        const EntityClass& row = class_of(entity, scene.game);
        const auto object = static_cast<size_t>(entity.integer("spawnobject") - 1);
        if (row.acts_as(make_maker)) {
            add_children(scene, i, entity.text("monstertype"), entity.vector("origin"),
                         std::min({count_or_endless(entity, "monstercount"),
                                   count_or_endless(entity, "m_imaxlivechildren"),
                                   entity.has("netname") ? kMostAtOnce : 1}));
        } else if (row.acts_as(make_beverage)) {
            add_children(scene, i, "item_sodacan", entity.vector("origin"), 1);
        } else if (boxes.contains(i) && object < objects.size() &&
                   (row.acts_as(make_breakable) || row.acts_as(make_pushable))) {
            add_children(scene, i, objects[object], {vec2(boxes[i].center()), boxes[i].min.z}, 1);
        }
    }
}

void make_maker(EntityDraft& draft) {
    constexpr int kStartsOn = 1;
    constexpr int kCyclic = 4;
    const Entity& entity = draft.entity;
    Maker& maker = draft.add(draft.scene.game_entities.makers);
    maker.count = count_or_endless(entity, "monstercount");
    maker.most_alive = count_or_endless(entity, "m_imaxlivechildren");
    maker.is_cyclic = entity.has_flag(kCyclic);
    draft.record.wait = std::max(entity.number("delay"), 0.1F);
    draft.record.starts_on = !entity.has("targetname") || entity.has_flag(kStartsOn);
    draft.record.obeys = true;
    draft.send(entity.text("target"));
}

void make_beverage(EntityDraft& draft) {
    Maker& maker = draft.add(draft.scene.game_entities.makers);
    maker.count = static_cast<uint32_t>(std::max(draft.number_or("health", 10), 0.0F));
    maker.is_cyclic = true;
}

void link_children(Scene& scene) {
    GameEntityTables<Vector>& tables = scene.game_entities;
    for (const auto& [maker, made] : scene.made_entities) {
        const Range children{tables.of_entity(made.first), made.count};
        // The children of a maker that does not act must never appear. The first child then stands
        // as the parent of them all, which keeps them absent.
        const uint32_t parent = tables.of_entity(maker);
        tables.traits[parent != kNone ? parent : children.first].children = children;
        for (const GameEntity& child :
             std::span(tables.all).subspan(children.first, children.count)) {
            if (child.actor != kNone) scene.actors[child.actor].visible = false;
        }
    }
}

}  // namespace leafcast
