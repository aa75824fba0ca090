#include "leafcast/scene/paths.h"

#include "leafcast/scene/brush_placement.h"
#include "leafcast/scene/brushes.h"

namespace leafcast {
namespace {

Waypoint& add_waypoint(DeviceDraft& draft, int fires_once_flag) {
    Waypoint& waypoint = draft.add(DeviceKind::Waypoint, draft.scene.devices.waypoints);
    draft.device.starts_on = draft.device.obeys = true;
    if (draft.quake) return waypoint;
    waypoint.speed = std::max(draft.entity.number("speed"), 0.0F);
    if (draft.entity.has_flag(fires_once_flag)) draft.device.wait = kForever;
    draft.send(draft.entity.text("message"));
    return waypoint;
}

/// None for a train with no path, which stays where it is.
Train* add_train(DeviceDraft& draft) {
    const Entity* first = draft.index.target_of(draft.entity);
    if (!first || !is_in_play(*first, draft.scene.game) ||
        (first->class_name() != "path_corner" &&
         (draft.quake || first->class_name() != "path_track"))) {
        return nullptr;
    }
    Train& train = draft.add(DeviceKind::Train, draft.scene.devices.trains);
    train.start = travel_of(draft.entity, draft.scene.game, draft.bounds(), draft.index).home;
    train.speed = train.start_speed = std::abs(draft.number_or("speed", 100));
    return &train;
}

}  // namespace

void make_corner(DeviceDraft& draft) {
    constexpr int kHolds = 1;
    constexpr int kJumps = 2;
    constexpr int kFiresOnce = 4;
    const Entity& entity = draft.entity;
    Waypoint& corner = add_waypoint(draft, kFiresOnce);
    corner.jumps = !draft.quake && entity.has_flag(kJumps);
    const bool holds = entity.number("wait") < 0 || (!draft.quake && entity.has_flag(kHolds));
    corner.wait = holds ? kForever : entity.number("wait");
}

void make_track(DeviceDraft& draft) {
    constexpr int kStartsClosed = 1;
    constexpr int kFiresOnce = 2;
    add_waypoint(draft, kFiresOnce);
    draft.device.starts_on = !draft.entity.has_flag(kStartsClosed) || draft.entity.has("altpath");
    draft.send(draft.entity.text("netname"), Moment::Home);
}

void make_train(DeviceDraft& draft) {
    Train* train = add_train(draft);
    if (!train) return;
    train->unstoppable = draft.quake;
    draft.device.starts_on = !draft.entity.has("targetname");
    draft.play(train_noises(draft.entity, draft.scene.game));
}

void make_track_train(DeviceDraft& draft) {
    constexpr int kStaysLevel = 1;
    constexpr int kNoControls = 2;
    Train* train = add_train(draft);
    if (!train) return;
    train->start_speed = std::abs(draft.entity.number("startspeed"));
    train->look_ahead = std::abs(draft.number_or("wheels", 100));
    train->pitches = !draft.entity.has_flag(kStaysLevel);
    draft.device.starts_on = train->start_speed > 0;
    draft.device.obeys = true;
    draft.device.by_hand = !draft.entity.has_flag(kNoControls);
    draft.play(track_train_noises(draft.entity));
}

void link_paths(Scene& scene, const EntityIndex& index) {
    DeviceTables<Vector>& devices = scene.devices;
    const auto named_by = [&](uint32_t device, std::string_view key) {
        const Entity* entity = index.find(scene.entities[devices.all[device].entity].text(key));
        const uint32_t found =
            entity ? devices.of_entity(static_cast<uint32_t>(entity - scene.entities.data()))
                   : kNone;
        return found != kNone && devices.all[found].kind == DeviceKind::Waypoint
                   ? devices.all[found].detail
                   : kNone;
    };
    for (Waypoint& waypoint : devices.waypoints) {
        waypoint.next = named_by(waypoint.device, "target");
        waypoint.branch = named_by(waypoint.device, "altpath");
    }
    for (Train& train : devices.trains) train.waypoint = named_by(train.device, "target");
}

}  // namespace leafcast
