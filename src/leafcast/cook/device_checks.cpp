#include "leafcast/cook/level_checks.h"
#include "leafcast/scene/crowding.h"

namespace leafcast {
namespace {

/// What its `detail` and `list` mean goes by its kind.
void check_detail(const Level& level, const RecordCheck& check, const Device& device) {
    const Devices& devices = level.devices;
    switch (device.kind) {
    case DeviceKind::Door: return check.index(device.detail, devices.doors, "door");
    case DeviceKind::Train: return check.index(device.detail, devices.trains, "train");
    case DeviceKind::Ambient: return check.index(device.detail, devices.ambients, "ambient");
    case DeviceKind::Decal: return check.index(device.detail, level.textures, "texture");
    case DeviceKind::Gate: return check.range(device.list, devices.inputs, "input");
    case DeviceKind::Light:
        check.that(device.detail < kLightStyles, "style");
        return check.range(device.list, devices.letters, "pattern");
    case DeviceKind::Curtain:
        return check.that(device.actor != kNone || device.brush != kNone, "brush");
    case DeviceKind::Sign:
    case DeviceKind::Belt: return check.that(device.brush != kNone, "brush");
    default: return;
    }
}

void check_device(const Level& level, const RecordCheck& check, const Device& device) {
    const Devices& devices = level.devices;
    check.choice(device.kind, DeviceKind::Decal);
    check.flags(device.starts_on, device.obeys, device.by_touch, device.by_hand);
    check.numbers(device.wait, device.origin, device.noises.volume, device.noises.attenuation);
    check.index_or_none(device.master, devices.all, "master");
    check.that(device.master == kNone || devices.all[device.master].kind == DeviceKind::Gate,
               "master");
    check.index_or_none(device.brush, level.brushes, "brush");
    check.index_or_none(device.actor, level.actors, "actor");
    check.range(device.outputs, devices.outputs, "output");
    check_detail(level, check, device);
}

void check_movers(const Devices& devices) {
    const auto check_brush = [&](const RecordCheck& check, uint32_t device) {
        check.index(device, devices.all, "device");
        check.that(devices.all[device].brush != kNone, "brush");
    };
    check_each(devices.doors, "door", [&](const RecordCheck& check, const Door& door) {
        check_brush(check, door.device);
        check.numbers(door.home, door.away, door.detour, door.speed);
        check.box(door.field);
        check.that(door.speed > 0, "speed");
        check.choice(door.role, Door::Role::Platform);
        check.flags(door.toggles, door.eager, door.either_way, door.turns_back, door.starts_away);
    });
    check_each(devices.waypoints, "waypoint",
               [&](const RecordCheck& check, const Waypoint& waypoint) {
                   check.index(waypoint.device, devices.all, "device");
                   for (const uint32_t way : {waypoint.next, waypoint.branch})
                       check.index_or_none(way, devices.waypoints, "way on");
                   check.numbers(waypoint.wait, waypoint.speed);
                   check.flags(waypoint.jumps);
               });
    check_each(devices.trains, "train", [&](const RecordCheck& check, const Train& train) {
        check_brush(check, train.device);
        check.index(train.waypoint, devices.waypoints, "waypoint");
        check.numbers(train.start, train.speed, train.start_speed, train.look_ahead);
        check.that(train.speed >= 0 && train.start_speed >= 0, "speed");
        check.flags(train.pitches, train.unstoppable);
    });
    check_each(devices.rotors, "rotor", [&](const RecordCheck& check, const Rotor& rotor) {
        check_brush(check, rotor.device);
        check.numbers(rotor.start, rotor.axis, rotor.speed, rotor.quickens, rotor.slows,
                      rotor.swing);
    });
}

}  // namespace

void check_devices(const Level& level) {
    const Devices& devices = level.devices;
    check_each(devices.all, "device", [&](const RecordCheck& check, const Device& device) {
        check_device(level, check, device);
    });
    check_each(devices.by_name, "name", [&](const RecordCheck& check, uint32_t device) {
        check.index(device, devices.all, "device");
    });
    check_each(devices.outputs, "output", [](const RecordCheck& check, const Output& output) {
        check.numbers(output.delay);
        check.choice(output.signal, Signal::Remove);
        check.choice(output.moment, Moment::Home);
    });
    check_links(devices);
    const auto decals =
        static_cast<size_t>(std::ranges::count(devices.all, DeviceKind::Decal, &Device::kind));
    check_traces(level.brushes.size() - 1, level.actors.size() + decals);  // less the world
    check_movers(devices);
    check_each(devices.zones, "zone", [&](const RecordCheck& check, const Zone& zone) {
        check.index(zone.device, devices.all, "device");
        check.flags(zone.is_a_box, zone.on_cue);
        check.that(zone.is_a_box || devices.all[zone.device].brush != kNone, "brush");
        check.box(zone.bounds);
        check.numbers(zone.vector, zone.angles, zone.speed);
    });
    check_each(devices.ambients, "ambient", [&](const RecordCheck& check, const Ambient& ambient) {
        check.index(ambient.device, devices.all, "device");
        check.numbers(ambient.pitch, ambient.volume, ambient.wave_frequency);
        check.choice(ambient.wave, Ambient::Wave::Random);
        check.flags(ambient.one_shot, ambient.endless);
    });
}

}  // namespace leafcast
