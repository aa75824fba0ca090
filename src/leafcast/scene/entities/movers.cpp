#include "leafcast/scene/entities/movers.h"

#include "leafcast/core/limits.h"
#include "leafcast/scene/entities/brush_placement.h"
#include "leafcast/scene/entities/emitters.h"
#include "leafcast/scene/entities/screens.h"
#include "leafcast/scene/entities/triggers.h"

namespace leafcast {
namespace {

constexpr int kStartsOpen = 1;
constexpr int kToggles = 32;

Travel travel_of(const EntityDraft& draft) {
    return travel_of(draft.entity, draft.scene.game, draft.bounds(), draft.index);
}

float speed_of(const EntityDraft& draft, float usual) {
    return std::max(std::abs(draft.number_or("speed", usual)), 0.01F);
}

float wait_of(const EntityDraft& draft, float usual) {
    const float wait = draft.number_or("wait", usual);
    return wait > 0 ? wait : kForever;
}

/// The player has no weapons, so the use key does what a shot would.
bool is_for_shooting(const Entity& entity) {
    return entity.number("health") > 0;
}

Door& add_door(EntityDraft& draft, Door::Role role, float usual_speed) {
    const Travel travel = travel_of(draft);
    Door& door = draft.add(draft.scene.game_entities.doors);
    door.home = travel.home;
    door.away = travel.away;
    door.starts_away = travel.starts_away;
    door.role = role;
    door.speed = speed_of(draft, usual_speed);
    return door;
}

void make_quake_door(EntityDraft& draft, Door& door) {
    constexpr int kNeedsGold = 8;
    constexpr int kNeedsSilver = 16;
    constexpr std::array kKindsOfKey{"key", "runekey", "keycard"};  // by `worldtype`
    const Entity& entity = draft.entity;
    const bool keyed = entity.has_flag(kNeedsGold | kNeedsSilver);
    door.eager = true;
    draft.record.wait = keyed ? kForever : wait_of(draft, 3);
    draft.record.by_touch = keyed;
    draft.record.by_hand = is_for_shooting(entity);
    draft.send_to_targets(OutputEvent::Leaving);
    draft.traits.health = std::max(entity.number("health"), 0.0F);
    draft.traits.prints_when_tried = true;
    if (!keyed) return;
    const bool is_silver = entity.has_flag(kNeedsSilver);
    draft.traits.keys = is_silver ? Carried::kSilverKey : Carried::kGoldKey;
    add_centre_print(draft, formatted("You need the {} {}", is_silver ? "silver" : "gold",
                                      kKindsOfKey.at(static_cast<size_t>(std::clamp(
                                          draft.scene.worldspawn.integer("worldtype"), 0, 2)))));
}

void make_half_life_door(EntityDraft& draft, Door& door) {
    constexpr int kOneWay = 16;
    constexpr int kUseOnly = 256;
    const Entity& entity = draft.entity;
    draft.record.wait = wait_of(draft, 0);
    draft.record.by_hand = entity.has_flag(kUseOnly);
    draft.record.by_touch = !draft.record.by_hand && !entity.has("targetname");
    door.either_way =
        door.home.angles.y != door.away.angles.y && !entity.has_flag(kOneWay | kStartsOpen);
    door.team = draft.record.name;
    if (draft.row.is_momentary) return;
    draft.send_to_targets(OutputEvent::Fired);
    draft.send_to_targets(OutputEvent::Home);
    draft.send(entity.text("netname"),
               entity.has_flag(kStartsOpen) ? OutputEvent::Fired : OutputEvent::Home);
}

Rotor& add_rotor(EntityDraft& draft, float usual_speed) {
    constexpr int kStartsOn = 1;
    Rotor& rotor = draft.add(draft.scene.game_entities.rotors);
    rotor.start = travel_of(draft).home;
    draft.traits.damage = draft.entity.number("dmg");
    rotor.speed = std::max(draft.number_or("speed", usual_speed), 0.0F);
    draft.record.starts_on = draft.entity.has_flag(kStartsOn);
    return rotor;
}

/// Each door's team becomes the lowest index among the doors that it is joined to.
void join_touching(std::vector<Door>& doors, const std::vector<Box>& boxes) {
    std::vector<uint32_t> found;
    for (uint32_t first = 0; first < doors.size(); ++first) {
        if (doors[first].team != kNone || !doors[first].eager) continue;
        doors[first].team = first;
        for (found = {first}; !found.empty();) {
            const Box box = boxes[found.back()];
            found.pop_back();
            for (uint32_t i = first + 1; i < doors.size(); ++i) {
                if (doors[i].team != kNone || !boxes[i].overlaps(box)) continue;
                doors[i].team = first;
                found.push_back(i);
            }
        }
    }
}

}  // namespace

void make_door(EntityDraft& draft) {
    Door& door = add_door(draft, Door::Role::Door, 100);
    // Here one press moves a momentary door all the way.
    door.toggles = draft.entity.has_flag(kToggles) || draft.row.is_momentary;

    draft.quake ? make_quake_door(draft, door) : make_half_life_door(draft, door);
    door.turns_back =
        draft.quake ? draft.record.wait != kForever : draft.entity.number("wait") >= 0;
    draft.traits.damage = draft.number_or("dmg", draft.quake ? 2 : 0);
    draft.play(door_sounds(draft.entity, draft.scene.game));
}

void make_secret_door(EntityDraft& draft) {
    constexpr int kStaysOpen = 1;
    constexpr int kLeftFirst = 2;
    constexpr int kDownFirst = 4;
    constexpr int kNoShooting = 8;
    constexpr int kAlwaysShooting = 16;
    const Entity& entity = draft.entity;
    const Transform axes = Transform::from(vec3(0), entity.angles());
    const auto across = [&](vec3 way, std::string_view key) {
        return way * draft.number_or(key, std::abs(dot(way, draft.bounds().size())));
    };
    Door& door = add_door(draft, Door::Role::Door, 50);
    door.detour = across(entity.has_flag(kDownFirst)   ? -axes.up
                         : entity.has_flag(kLeftFirst) ? axes.left
                                                       : -axes.left,
                         "t_width");
    door.away.origin = door.home.origin + door.detour + across(axes.forward, "t_length");
    draft.record.wait = entity.has_flag(kStaysOpen) ? kForever : wait_of(draft, 5);
    draft.record.by_hand = !entity.has_flag(kNoShooting) &&
                           (!entity.has("targetname") || entity.has_flag(kAlwaysShooting));
    draft.send_to_targets(OutputEvent::Leaving);
    draft.traits.health = draft.record.by_hand ? kAnyDamage : 0;
    draft.traits.damage = draft.number_or("dmg", 2) / 30;  // the game deals it twice a second
    draft.traits.prints_when_tried = true;
    draft.play(secret_door_sounds(entity));
}

void make_button(EntityDraft& draft) {
    constexpr int kTouchOnly = 256;
    const Entity& entity = draft.entity;
    Door& door = add_door(draft, Door::Role::Button, 40);
    door.toggles = !draft.quake && ((entity.has_flag(kToggles) && entity.number("wait") != -1) ||
                                    draft.row.is_momentary);
    const bool touched = draft.quake || entity.has_flag(kTouchOnly);
    draft.record.by_touch = touched && !(draft.quake && is_for_shooting(entity));
    draft.record.by_hand = !touched || draft.quake || is_for_shooting(entity);
    draft.record.wait = wait_of(draft, 1);
    if (is_for_shooting(entity))
        draft.traits.health = draft.quake ? entity.number("health") : kAnyDamage;
    draft.play(button_sounds(entity, draft.scene.game));
    draft.send_to_targets(OutputEvent::Fired);
    const Entity* target = draft.index.target_of(entity);
    // A multisource hears of it coming out again.
    if (door.toggles || (target && class_of(*target, draft.scene.game).acts_as(make_multi_source)))
        draft.send_to_targets(OutputEvent::Home);
}

void make_platform(EntityDraft& draft) {
    constexpr float kRim = 25;
    constexpr float kHeadroom = 8;
    Door& door = add_door(draft, Door::Role::Platform, 150);
    // Quake's flag makes the field a thin one at the bottom.
    const bool flagged = draft.entity.has_flag(1);
    door.toggles = draft.record.obeys = flagged && !draft.quake;
    door.turns_back = true;
    draft.record.wait = 3;
    draft.traits.damage = 1;
    draft.play(platform_sounds(draft.entity, draft.scene.game));
    if (door.toggles) return;

    const Box top = draft.bounds().moved(door.away.origin);
    const vec2 rim = min(vec2(top.size()) / 2.0F, kRim);
    const float bottom = top.max.z - (door.away.origin.z - door.home.origin.z);
    door.field = {{vec2(top.min) + rim, bottom},
                  {vec2(top.max) - rim, (flagged ? bottom : top.max.z) + kHeadroom}};
}

void make_fan(EntityDraft& draft) {
    constexpr int kReverse = 2;
    constexpr int kAboutX = 4;
    constexpr int kAboutY = 8;
    constexpr int kSpinsUp = 16;
    constexpr float kAtOnce = 1000;
    const Entity& entity = draft.entity;
    Rotor& rotor = add_rotor(draft, 0);
    rotor.axis = hinge_of(entity, kAboutX, kAboutY);
    if (entity.has_flag(kReverse)) rotor.axis = -rotor.axis;
    // The key is the percentage of its speed that it gains or loses in a tenth of a second.
    rotor.slows = std::abs(draft.number_or("fanfriction", 100)) / 10;
    rotor.quickens = entity.has_flag(kSpinsUp) ? rotor.slows : kAtOnce;
    draft.play(fan_sounds(entity));
}

void make_pendulum(EntityDraft& draft) {
    if (std::abs(draft.entity.number("distance")) < 0.01F) return;
    Rotor& rotor = add_rotor(draft, 100);
    rotor.axis = hinge_of(draft.entity);
    rotor.swing = draft.entity.number("distance");
    rotor.slows = std::max(draft.entity.number("damp"), 0.0F) / 1000;
}

void make_pushable(EntityDraft& draft) {
    constexpr int kBreaks = 128;
    const Entity& entity = draft.entity;
    const vec3 size = draft.bounds().size() - 2.0F;
    Pushable& pushable = draft.add(draft.scene.game_entities.pushables);
    pushable.fastest = 400 - std::clamp(entity.number("friction"), 0.0F, 399.0F);
    pushable.lift =
        std::clamp(entity.number("buoyancy") * size.x * size.y * 0.0005F, 0.0F, 1000.0F);
    // The engine picks a hull by the width, as for a monster.
    const Hull hull = size.x <= 8    ? Hull::Point
                      : size.x > 36  ? Hull::Large
                      : size.z <= 36 ? Hull::Crouching
                                     : Hull::Standing;
    pushable.hull =
        hull != Hull::Point &&
                draft.scene.brush_models[kWorld].hulls[static_cast<size_t>(hull) - 1] == kNoHull
            ? Hull::Point
            : hull;
    draft.record.by_hand = true;
    draft.record.sounds = {
        .start = draft.effect_sound("debris/pushbox1.wav"), .volume = 0.5F, .attenuation = 0.8F};
    if (!entity.has_flag(kBreaks)) return;
    draft.traits.health = std::max(entity.number("health"), kAnyDamage);
    draft.send_to_targets();
    add_debris(draft, entity.number("explodemagnitude"));
}

void team_doors(Scene& scene) {
    constexpr int kStandsAlone = 4;
    constexpr vec3 kFieldMargin(60, 60, 8);
    std::vector<Door>& doors = scene.game_entities.doors;
    check_limit(doors.size(), limits::kDoors, "doors, buttons and platforms");
    if (scene.game != Game::Quake) return;

    const auto owner_of = [&](const Door& door) -> const GameEntity& {
        return scene.game_entities.all[door.owner];
    };
    const auto box_of = [&](const Door& door) {
        const BspModel& model = scene.brush_models[scene.brushes[owner_of(door).brush - 1].model];
        const Entity& entity = scene.entities[owner_of(door).number];
        return model.game_bounds().moved(entity.vector("origin"));
    };
    std::vector<Box> boxes;
    for (const Door& door : doors) {
        const bool joins =
            door.eager && !scene.entities[owner_of(door).number].has_flag(kStandsAlone);
        boxes.push_back(joins ? box_of(door) : Box());
    }
    join_touching(doors, boxes);

    // A team opens for whoever comes near, unless one of its doors opens by a signal, use or touch.
    std::vector<bool> has_a_way(doors.size());
    for (const Door& door : doors) {
        const GameEntity& record = owner_of(door);
        if (door.eager && (record.name != kNone || record.by_hand || record.by_touch))
            has_a_way[door.team] = true;
    }
    for (Door& door : doors) {
        if (door.eager && !has_a_way[door.team])
            door.field = {box_of(door).min - kFieldMargin, box_of(door).max + kFieldMargin};
    }
}

}  // namespace leafcast
