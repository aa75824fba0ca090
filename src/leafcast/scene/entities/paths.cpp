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

/// None for a train with no path, which stays where it is.
Train* add_train(EntityDraft& draft) {
    const Entity* first = draft.index.target_of(draft.entity);
    if (!first || !is_in_play(*first, draft.scene.game)) return nullptr;
    const EntityClass& row = class_of(*first, draft.scene.game);
    if (!row.acts_as(make_corner) && !row.acts_as(make_track)) return nullptr;
    Train& train = draft.add(draft.scene.game_entities.trains);
    train.start = travel_of(draft.entity, draft.scene.game, draft.bounds(), draft.index).home;
    train.speed = train.start_speed = std::abs(draft.number_or("speed", 100));
    return &train;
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
    draft.record.starts_on = !draft.entity.has("targetname");
    draft.play(train_sounds(draft.entity, draft.scene.game));
}

void make_track_train(EntityDraft& draft) {
    constexpr int kStaysLevel = 1;
    constexpr int kNoControls = 2;
    Train* train = add_train(draft);
    if (!train) return;
    train->start_speed = std::abs(draft.entity.number("startspeed"));
    train->look_ahead = std::abs(draft.number_or("wheels", 100));
    train->pitches = !draft.entity.has_flag(kStaysLevel);
    draft.record.starts_on = train->start_speed > 0;
    draft.record.obeys = true;
    draft.record.by_hand = !draft.entity.has_flag(kNoControls);
    draft.play(track_train_sounds(draft.entity, draft.scene.game));
}

void link_paths(Scene& scene, const EntityIndex& index) {
    GameEntityTables<Vector>& game_entities = scene.game_entities;
    const auto named_by = [&](uint32_t record, std::string_view key) {
        const Entity* entity =
            index.find(scene.entities[game_entities.all[record].number].text(key));
        const uint32_t found =
            entity ? game_entities.of_entity(static_cast<uint32_t>(entity - scene.entities.data()))
                   : kNone;
        return found != kNone && game_entities.all[found].kind == EntityKind::Waypoint
                   ? game_entities.all[found].as<RowOf<Waypoint>>().row
                   : kNone;
    };
    for (Waypoint& waypoint : game_entities.waypoints) {
        waypoint.next = named_by(waypoint.owner, "target");
        waypoint.branch = named_by(waypoint.owner, "altpath");
    }
    for (Train& train : game_entities.trains) train.waypoint = named_by(train.owner, "target");
}

}  // namespace leafcast
