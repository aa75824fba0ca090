#include "leafcast/runtime/machinery.h"

namespace leafcast {

Machinery::Machinery(World& running, Arena& arena)
    : world(running),
      devices(running.level().devices),
      states(arena.take<DeviceState>(devices.all.size())),
      signals(devices, arena),
      voices(running.level(), arena),
      moved_(arena, devices.all.size()) {
    for (uint32_t i = 0; i < states.size(); ++i) states[i] = {.on = device(i).starts_on};
}

Box Machinery::bounds_of(uint32_t index) const {
    if (device(index).brush == kNone) return {device(index).origin, device(index).origin};
    const Brush& brush = brush_of(index);
    return brush.placement.to_world(world.level().models[brush.model].solid_bounds);
}

Box Machinery::player_box() const {
    return box_of(player.hull(), world.level().settings->game).moved(player.origin);
}

/// Where the player goes when a brush has come from `from`; none if there is no room.
std::optional<vec3> Machinery::way_to_give(uint32_t brush, const Transform& from) const {
    // Enough for rounding, and for a corner that turns into the box.
    constexpr float kSqueeze = 1;
    const Collision all = collision();
    const Hull hull = player.hull();
    if (player.ground != brush && !all.overlaps(brush, hull, player.origin)) return player.origin;
    const vec3 carried = all.brush(brush).placement.to_world(from.to_model(player.origin));
    Contacts ignored;
    const Motion pushed = slide(all.without(brush), hull,
                                {player.origin, (carried - player.origin) / kStep}, kStep, ignored);
    return all.room_near(hull, pushed.origin, kSqueeze);
}

bool Machinery::move(uint32_t index, const Stance& to) {
    DeviceState& state = states[index];
    Brush& brush = brush_of(index);
    const Transform from = brush.placement;
    brush.placement = to.placement();
    if (brush.blocks && !player.flying) {
        const std::optional<vec3> room = way_to_give(device(index).brush, from);
        if (!room) {
            brush.placement = from;
            return false;
        }
        player.origin = *room;
        if (player.ground == device(index).brush)
            player.turn(0, to.angles.y - state.stance.angles.y);
    }
    if (!state.moved) {
        state.moved = true;
        state.before = state.stance;
        moved_.add(index);
    }
    state.stance = to;
    if (Voice* voice = voices.find(state.running)) voice->origin = bounds_of(index).center();
    return true;
}

void Machinery::jump(uint32_t index, const Stance& to) const {
    states[index].stance = states[index].before = to;
    brush_of(index).placement = to.placement();
}

void Machinery::show_between(float part) const {
    for (const uint32_t index : moved_.used()) {
        brush_of(index).placement =
            states[index].stance.toward(states[index].before, 1 - part).placement();
    }
}

void Machinery::settle() {
    show_between(1);
    for (const uint32_t index : moved_.used()) states[index].moved = false;
    moved_.clear();
}

VoiceId Machinery::play(uint32_t index, uint32_t noise) {
    const Noises& noises = device(index).noises;
    return voices.play({noise, bounds_of(index).center(), noises.volume, 1, noises.attenuation});
}

void Machinery::sound(uint32_t index, uint32_t noise) {
    if (noise == kNone) return;
    voices.stop(states[index].struck);
    states[index].struck = play(index, noise);
}

void Machinery::start_noises(uint32_t index) {
    if (voices.find(states[index].running)) return;
    sound(index, device(index).noises.start);
    states[index].running = play(index, device(index).noises.running);
}

void Machinery::stop_noises(uint32_t index) {
    voices.stop(states[index].running);
    sound(index, device(index).noises.stop);
}

}  // namespace leafcast
