#include "leafcast/scene/entities/paths.h"

#include "leafcast/scene/entities/brush_placement.h"
#include "leafcast/scene/entities/brushes.h"

namespace leafcast {
namespace {

Waypoint& add_waypoint(EntityDraft& draft, int fires_once_flag) {
    Waypoint& waypoint = draft.add(draft.scene.game_entities.waypoints);
    draft.record.starts_on = draft.record.obeys = true;
    if (draft.quake) return waypoint;
    waypoint.speed = std::max(draft.entity.number("speed"), 0.0F);
    if (draft.entity.has_flag(fires_once_flag)) draft.record.wait = kForever;
    draft.send(draft.entity.text("message"));
    return waypoint;
}

/// Returns null for a train with no path, which stays where it is.
Train* add_train(EntityDraft& draft) {
    const Entity* first = draft.index.target_of(draft.entity);
    if (!first || !is_in_play(*first, draft.scene.game)) return nullptr;
    const EntityClass& row = class_of(*first, draft.scene.game);
    if (!row.acts_as(make_corner) && !row.acts_as(make_track)) return nullptr;
    Train& train = draft.add(draft.scene.game_entities.trains);
    train.start = travel_of(draft.entity, draft.scene.game, draft.bounds(), draft.index).home;
    train.speed = train.start_speed = std::abs(draft.number_or("speed", 100));
    draft.traits.damage = draft.entity.number("dmg");
    return &train;
}

void link_ways_back(Scene& scene) {
    constexpr int kBranchesBack = 4;
    constexpr int kTakesControls = 8;
    GameEntityTables<Vector>& tables = scene.game_entities;
    tables.ways_back.resize(tables.waypoints.size());
    for (uint32_t at = 0; at < tables.waypoints.size(); ++at) {
        const Waypoint& here = tables.waypoints[at];
        const Entity& entity = scene.entities[tables.all[here.owner].number];
        if (!class_of(entity, scene.game).acts_as(make_track)) continue;
        tables.ways_back[at].branches = entity.has_flag(kBranchesBack) && here.branch != kNone;
        tables.ways_back[at].takes_controls = entity.has_flag(kTakesControls);
        // A waypoint that has this one as its branch does not also get it as its plain way back.
        for (const uint32_t next : {here.next, here.branch}) {
            if (next != kNone && tables.waypoints[next].branch != at)
                tables.ways_back[next].previous = at;
        }
    }
}

}  // namespace

void make_corner(EntityDraft& draft) {
    constexpr int kHolds = 1;
    constexpr int kJumps = 2;
    constexpr int kFiresOnce = 4;
    const Entity& entity = draft.entity;
    Waypoint& corner = add_waypoint(draft, kFiresOnce);
    corner.jumps = !draft.quake && entity.has_flag(kJumps);
    const bool holds = entity.number("wait") < 0 || (!draft.quake && entity.has_flag(kHolds));
    corner.wait = holds ? kForever : entity.number("wait");
}

void make_track(EntityDraft& draft) {
    constexpr int kStartsClosed = 1;
    constexpr int kFiresOnce = 2;
    add_waypoint(draft, kFiresOnce);
    draft.record.starts_on = !draft.entity.has_flag(kStartsClosed) || draft.entity.has("altpath");
    draft.send(draft.entity.text("netname"), OutputEvent::Home);
}

void make_train(EntityDraft& draft) {
    Train* train = add_train(draft);
    if (!train) return;
    train->unstoppable = draft.quake;
    draft.traits.damage = draft.number_or("dmg", 2);
    draft.record.starts_on = !draft.entity.has("targetname");
    draft.play(train_sounds(draft.entity, draft.scene.game));
}

void make_track_train(EntityDraft& draft) {
    constexpr int kStaysLevel = 1;
    constexpr int kNoControls = 2;
    constexpr int kOnlyForward = 4;
    Train* train = add_train(draft);
    if (!train) return;
    train->start_speed = std::abs(draft.entity.number("startspeed"));
    train->look_ahead = std::abs(draft.number_or("wheels", 100));
    train->pitches = !draft.entity.has_flag(kStaysLevel);
    draft.record.starts_on = train->start_speed > 0;
    draft.record.obeys = true;
    draft.record.by_hand = !draft.entity.has_flag(kNoControls);
    draft.traits.is_one_way = draft.entity.has_flag(kOnlyForward);
    draft.play(track_train_sounds(draft.entity, draft.scene.game));
}

void make_vehicle(EntityDraft& draft) {
    constexpr int kNoControls = 2;
    const Box bounds = draft.bounds();
    Vehicle& vehicle = draft.add(draft.scene.game_entities.vehicles);
    vehicle.top_speed = std::abs(draft.number_or("speed", 165));
    vehicle.reach = abs(vec2(draft.number_or("length", bounds.size().x),
                             draft.number_or("width", bounds.size().y))) /
                    2.0F;
    vehicle.clearance = std::max(-bounds.min.z, 1.0F);
    draft.record.obeys = true;
    draft.record.by_hand = !draft.entity.has_flag(kNoControls);
    draft.traits.damage = draft.entity.number("dmg");
    draft.play(vehicle_sounds(draft.entity, draft.scene.game));
}

void make_gun_target(EntityDraft& draft) {
    constexpr int kStartsOn = 1;
    if (!add_train(draft)) return;
    draft.record.starts_on = draft.entity.has_flag(kStartsOn);
    draft.record.obeys = true;
    draft.traits.health = std::max(draft.entity.number("health"), 0.0F);
    draft.send(draft.entity.text("message"));
}

void make_track_change(EntityDraft& draft) {
    const auto names = [&](std::string_view key, void (*behaviour)(EntityDraft&)) {
        const Entity* other = draft.index.find(draft.entity.text(key));
        return other && class_of(*other, Game::HalfLife).acts_as(behaviour);
    };
    if (!names("toptrack", make_track) || !names("bottomtrack", make_track) ||
        !names("train", make_track_train))
        return;
    const Travel travel = travel_of(draft.entity, Game::HalfLife, draft.bounds(), draft.index);
    const float rise = distance(travel.home.origin, travel.away.origin);
    TrackChange& change = draft.add(draft.scene.game_entities.track_changes);
    change.places = {travel.home, travel.away};
    change.starts_at_top = travel.starts_away;
    change.seconds =
        std::clamp((rise > 0 ? rise : distance(travel.home.angles, travel.away.angles)) /
                       std::abs(draft.number_or("speed", 150)),
                   0.1F, 3600.0F);
    draft.record.obeys = true;
    draft.play(platform_sounds(draft.entity, Game::HalfLife));
}

void make_automatic_track_change(EntityDraft& draft) {
    make_track_change(draft);
    if (draft.record.kind == EntityKind::TrackChange)
        draft.scene.game_entities.track_changes.back().is_automatic = true;
}

void link_paths(Scene& scene, const EntityIndex& index) {
    GameEntityTables<Vector>& game_entities = scene.game_entities;
    const auto named_by = [&](uint32_t record, std::string_view key,
                              EntityKind kind = EntityKind::Waypoint) {
        const Entity* entity =
            index.find(scene.entities[game_entities.all[record].number].text(key));
        const uint32_t found =
            entity ? game_entities.of_entity(static_cast<uint32_t>(entity - scene.entities.data()))
                   : kNone;
        // Every RowOf has the same layout, so one serves for either kind.
        return found != kNone && game_entities.all[found].kind == kind
                   ? game_entities.all[found].as<RowOf<Waypoint>>().row
                   : kNone;
    };
    for (Waypoint& waypoint : game_entities.waypoints) {
        waypoint.next = named_by(waypoint.owner, "target");
        waypoint.branch = named_by(waypoint.owner, "altpath");
    }
    for (Train& train : game_entities.trains) train.waypoint = named_by(train.owner, "target");
    for (CameraRig& rig : game_entities.cameras) rig.waypoint = named_by(rig.owner, "moveto");
    for (TrackChange& change : game_entities.track_changes) {
        change.waypoints = {named_by(change.owner, "bottomtrack"),
                            named_by(change.owner, "toptrack")};
        change.train = named_by(change.owner, "train", EntityKind::Train);
    }
    link_ways_back(scene);
}

}  // namespace leafcast
