#include "leafcast/runtime/logic.h"

namespace leafcast {

Logic::Logic(Machinery& machinery, Arena& arena)
    : machinery_(machinery),
      doors_(machinery, arena),
      trains_(machinery, arena),
      rotors_(machinery, arena),
      ambients_(machinery, arena) {
    for (uint32_t i = 0; i < machinery.states.size() && !arena.is_measuring(); ++i) {
        if (machinery.device(i).kind == DeviceKind::Relay && machinery.device(i).starts_on)
            count(i);
    }
}

void Logic::run_machines() {
    doors_.step();
    trains_.step();
    rotors_.step();
    ambients_.step();
}

bool Logic::deliver() {
    Signals& signals = machinery_.signals;
    size_t count = 0;
    // Devices may feed each other with no delay. What is left over then waits for the next step.
    for (; count < signals.capacity(); ++count) {
        const std::optional<Signals::Sent> sent = signals.take_due();
        if (!sent) break;
        const Output& output = machinery_.devices.outputs[sent->output];
        for (const uint32_t index : machinery_.devices.named(output.name))
            receive(index, output.signal, sent->sender);
    }
    return count > 0;
}

void Logic::remove(uint32_t index) {
    const Device& device = machinery_.device(index);
    machinery_.states[index].gone = true;
    machinery_.voices.stop(machinery_.states[index].running);
    if (device.actor != kNone) machinery_.world.actors()[device.actor].visible = false;
    if (device.brush == kNone) return;
    Brush& brush = machinery_.brush_of(index);
    brush.visible = brush.blocks = false;
    brush.contents = Contents::Empty;
}

void Logic::count(uint32_t index) {
    const Device& device = machinery_.device(index);
    DeviceState& state = machinery_.states[index];
    if (!machinery_.is_ready(index) || ++state.count < device.detail) return;
    state.count = 0;
    state.ready = machinery_.signals.after(device.wait);
    machinery_.sound(index, device.noises.start);
    machinery_.signals.fire(index);
}

/// For the kinds that are only on or off.
void Logic::switch_over(uint32_t index, bool on) {
    const Device& device = machinery_.device(index);
    World& world = machinery_.world;
    if (machinery_.states[index].on == on) return;
    machinery_.states[index].on = on;
    if (device.kind == DeviceKind::Light) {
        const std::span<const char> letters =
            machinery_.devices.letters.subspan(device.list.first, device.list.count);
        world.set_style(device.detail,
                        on ? std::string_view(letters.data(), letters.size()) : kStyleOff);
    } else if (device.kind == DeviceKind::Curtain && device.actor != kNone) {
        Actor& sprite = world.actors()[device.actor];
        sprite.visible = on;
        sprite.playback.start_frame = -world.time() * sprite.playback.rate;
    } else if (device.kind == DeviceKind::Curtain) {
        Brush& wall = machinery_.brush_of(index);
        wall.blocks = on;
        wall.visible = on && device.detail != 0;
    } else if (device.kind == DeviceKind::Sign) {
        machinery_.brush_of(index).toggled = on;
        machinery_.signals.fire(index, on ? Moment::Fired : Moment::Home);
    } else if (device.kind == DeviceKind::Belt) {
        Brush& conveyor = machinery_.brush_of(index);
        conveyor.belt = -conveyor.belt;
        conveyor.scroll_speed = -conveyor.scroll_speed;
    }
}

void Logic::receive(uint32_t index, Signal signal, uint32_t sender) {
    constexpr float kCueLasts = 0.2F;
    const Device& device = machinery_.device(index);
    DeviceState& state = machinery_.states[index];
    if (state.gone) return;
    if (signal == Signal::Remove) return remove(index);
    if (!machinery_.signals.allows(device)) return;
    if (!device.obeys) signal = Signal::Toggle;
    switch (device.kind) {
    case DeviceKind::Relay: return count(index);
    case DeviceKind::Tripwire: return sender == kNone ? count(index) : void();
    case DeviceKind::Gate: return machinery_.signals.flip_input(index, sender);
    case DeviceKind::Door: return doors_.receive(device.detail, signal);
    case DeviceKind::Train: return trains_.receive(device.detail, signal);
    case DeviceKind::Ambient: return ambients_.receive(device.detail, signal);
    case DeviceKind::Teleport: state.ready = machinery_.signals.after(kCueLasts); return;
    case DeviceKind::Breakable: machinery_.signals.fire(index); return remove(index);
    case DeviceKind::Decal:
        machinery_.world.add_decal(device.detail, device.origin);
        return remove(index);
    default: return switch_over(index, switched(state.on, signal));
    }
}

/// By the player. One that is locked, or is not worked that way, only makes its noise.
void Logic::work(uint32_t index, bool is_its_way) {
    constexpr float kComplaintsApart = 3;
    const Device& device = machinery_.device(index);
    DeviceState& state = machinery_.states[index];
    if (state.gone) return;
    if (is_its_way && machinery_.signals.allows(device)) return receive(index, Signal::Toggle);
    if (state.complains_at > machinery_.signals.now()) return;
    state.complains_at = machinery_.signals.after(kComplaintsApart);
    machinery_.sound(index, device.noises.locked);
}

/// Returns whether it is a teleport that took the player.
bool Logic::enter(const Zone& zone) {
    Player& player = machinery_.player;
    const Device& device = machinery_.device(zone.device);
    if (device.kind == DeviceKind::Relay || device.kind == DeviceKind::Tripwire) {
        if (dot(zone.vector, Transform::from(vec3(0), player.angles).forward) >= 0)
            count(zone.device);
    } else if (device.kind == DeviceKind::Teleport) {
        if (zone.on_cue && machinery_.is_ready(zone.device)) return false;
        player.origin = zone.vector + vec3(0, 0, player.origin.z - machinery_.player_box().min.z);
        player.angles = zone.angles;
        player.velocity = Transform::from(vec3(0), zone.angles).forward * zone.speed;
        player.current = player.lent = vec3(0);
        player.ground = kNone;
        return true;
    } else if (!machinery_.states[zone.device].on) {
        return false;
    } else if (device.kind == DeviceKind::Current) {
        player.current += zone.vector;
    } else {
        player.velocity =
            zone.vector + (device.kind == DeviceKind::Kick ? player.velocity : vec3(0));
        if (device.wait == kForever) remove(zone.device);
    }
    return false;
}

bool Logic::feel_player(const Contacts& contacts) {
    const Devices& devices = machinery_.devices;
    const Player& player = machinery_.player;
    for (const uint32_t brush : contacts.brushes()) {
        const uint32_t index = devices.of_entity(machinery_.world.brushes()[brush].entity);
        if (index == kNone) continue;
        const Device& device = devices.all[index];
        if (device.by_touch || !device.by_hand) work(index, device.by_touch);
    }
    const Box box = machinery_.player_box();
    for (const Zone& zone : devices.zones) {
        if (!zone.bounds.overlaps(box)) continue;
        const Device& device = devices.all[zone.device];
        const bool inside = zone.is_a_box || machinery_.collision().overlaps(
                                                 device.brush, player.hull(), player.origin);
        if (inside && !machinery_.states[zone.device].gone && machinery_.signals.allows(device) &&
            enter(zone))
            return true;
    }
    return false;
}

void Logic::use() {
    constexpr float kReach = 64;
    constexpr float kAround = 0.71F;  // for what the player is in, or rides: it comes last
    const Player& player = machinery_.player;
    const vec3 facing = Transform::from(vec3(0), player.angles).forward;
    uint32_t chosen = kNone;
    float best = 0.7F;  // the cosine of the angle off the line of sight
    for (uint32_t i = 0; i < machinery_.states.size(); ++i) {
        if (!machinery_.device(i).by_hand || machinery_.states[i].gone) continue;
        const Box box = machinery_.bounds_of(i);
        const auto way_from = [&](vec3 point) { return clamp(point, box.min, box.max) - point; };
        if (length(way_from(player.origin)) > kReach) continue;
        const vec3 way = way_from(player.eye());
        // What is looked straight at goes before the corner of something large.
        float aim = way == vec3(0) ? kAround : dot(normalize(way), facing);
        if (const auto seen = box.passage(player.eye(), player.eye() + facing * (2 * kReach));
            seen && seen->enters > 0)
            aim = 2 - seen->enters;
        if (machinery_.device(i).kind == DeviceKind::Train &&
            player.ground == machinery_.device(i).brush)
            aim = std::max(aim, kAround);
        if (aim > best) {
            best = aim;
            chosen = i;
        }
    }
    if (chosen != kNone) work(chosen, true);
}

}  // namespace leafcast
