#include "leafcast/scene/devices.h"

#include <algorithm>

#include "leafcast/scene/ambience.h"
#include "leafcast/scene/brushes.h"
#include "leafcast/scene/crowding.h"
#include "leafcast/scene/light_styles.h"
#include "leafcast/scene/movers.h"
#include "leafcast/scene/paths.h"
#include "leafcast/scene/triggers.h"

namespace leafcast {
namespace {

void make_light(DeviceDraft& draft) {
    const std::optional<SwitchedLight> light = switched_light(draft.entity);
    if (!light) return;
    std::vector<char>& letters = draft.scene.devices.letters;
    draft.device.kind = DeviceKind::Light;
    draft.device.detail = light->style;
    draft.device.list = {size_of(letters), size_of(light->pattern)};
    draft.device.starts_on = light->starts_on;
    draft.device.obeys = true;
    letters.insert(letters.end(), light->pattern.begin(), light->pattern.end());
}

void make_sprite(DeviceDraft& draft) {
    if (draft.device.actor == kNone || draft.device.name == kNone) return;
    const Actor& sprite = draft.scene.actors[draft.device.actor];
    draft.device.kind = DeviceKind::Curtain;
    draft.device.starts_on = sprite.visible;
    draft.device.obeys = true;
}

void make_toggled_wall(DeviceDraft& draft) {
    draft.device.kind = DeviceKind::Curtain;
    draft.device.detail = draft.entity.class_name() == "func_clip" ? 0 : 1;
    draft.device.starts_on = draft.brush().blocks;
    draft.device.obeys = true;
}

void make_wall(DeviceDraft& draft) {
    if (draft.device.name == kNone) return;
    draft.device.kind = DeviceKind::Sign;
    draft.device.starts_on = draft.brush().toggled;
    draft.device.obeys = true;
}

/// A button that does not move. It is meant to be shot, or used.
void make_target(DeviceDraft& draft) {
    constexpr int kStartsOn = 2;
    draft.device.kind = DeviceKind::Sign;
    draft.device.starts_on = draft.brush().toggled |= draft.entity.has_flag(kStartsOn);
    draft.device.obeys = draft.device.by_hand = true;
    draft.send_to_targets(Moment::Fired, Signal::On);
    draft.send_to_targets(Moment::Home, Signal::Off);
}

void make_conveyor(DeviceDraft& draft) {
    if (draft.device.name != kNone) draft.device.kind = DeviceKind::Belt;
}

/// With no weapons, the hand breaks what a crowbar would.
void make_breakable(DeviceDraft& draft) {
    constexpr int kOnlyBySignal = 1;
    constexpr int kByTouchOrWeight = 2 | 4;
    constexpr int kUnbreakableGlass = 7;
    if (draft.entity.integer("material") == kUnbreakableGlass) return;
    draft.device.kind = DeviceKind::Breakable;
    draft.device.by_hand = !draft.entity.has_flag(kOnlyBySignal);
    draft.device.by_touch = draft.device.by_hand && draft.entity.has_flag(kByTouchOrWeight);
    draft.send_to_targets();
}

enum Needs : unsigned { kPoint = 0, kBrush = 1, kHalfLife = 2, kQuake = 4 };

struct DeviceClass {
    std::string_view name;
    void (*make)(DeviceDraft&);
    unsigned needs;
};

constexpr DeviceClass kClasses[] = {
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
    {"multisource", make_gate, kHalfLife},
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

void make(DeviceDraft& draft) {
    const unsigned has =
        (draft.device.brush != kNone ? kBrush : kPoint) | (draft.quake ? kQuake : kHalfLife);
    const auto* found = std::ranges::find(kClasses, draft.entity.class_name(), &DeviceClass::name);
    if (found != std::end(kClasses) && (found->needs & ~has) == 0) found->make(draft);
    make_light(draft);
    if (draft.quake) add_quake_ambience(draft);
}

/// For each entity, a device that only knows its brush, actor or decal.
std::vector<Device> bare_devices(const Scene& scene) {
    std::vector<Device> bare(scene.entities.size());
    for (uint32_t i = 0; i < bare.size(); ++i) bare[i].entity = i;
    for (uint32_t i = 0; i < scene.brushes.size(); ++i) bare[scene.brushes[i].entity].brush = i + 1;
    for (uint32_t i = 0; i < scene.actors.size(); ++i) bare[scene.actors[i].entity].actor = i;
    for (const auto& [entity, texture] : scene.waiting_decals) {
        bare[entity].kind = DeviceKind::Decal;
        bare[entity].detail = texture;
    }
    return bare;
}

}  // namespace

void build_devices(Scene& scene) {
    DeviceTables<Vector>& devices = scene.devices;
    const EntityIndex index(scene.entities);
    DeviceNames names(scene);
    for (const Device& bare : bare_devices(scene)) {
        if (!is_in_play(scene.entities[bare.entity], scene.game)) continue;
        DeviceDraft draft(scene, names, index, bare);
        make(draft);
        const Device& device = draft.device;
        const bool removable =
            device.name != kNone && (device.brush != kNone || device.actor != kNone);
        if (device.kind == DeviceKind::Prop && !removable && device.noises.running == kNone)
            continue;
        if (device.name != kNone) devices.by_name.push_back(size_of(devices.all));
        devices.all.push_back(device);
    }
    std::ranges::stable_sort(devices.by_name, {},
                             [&](uint32_t device) { return devices.all[device].name; });
    check_links(devices);
    team_doors(scene);
    link_paths(scene, index);
    link_gates(scene, index);
}

}  // namespace leafcast
