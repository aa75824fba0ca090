#include "leafcast/scene/device_draft.h"

#include "leafcast/base/limits.h"
#include "leafcast/files/game_files.h"

namespace leafcast {

uint32_t DeviceNames::name(std::string_view text) {
    if (text.empty()) return kNone;
    const auto [entry, fresh] = names_.try_emplace(std::string(text), size_of(scene_.device_names));
    if (fresh) scene_.device_names.emplace_back(text);
    return entry->second;
}

uint32_t DeviceNames::sound(std::string_view text) {
    if (text.starts_with('*')) text.remove_prefix(1);  // asks the game to stream it
    // A name with `!` is that of a spoken sentence, which we do not put together.
    if (text.empty() || text.starts_with('!') || normal_name(text) == "common/null.wav")
        return kNone;
    const auto [entry, fresh] = sounds_.try_emplace(normal_name(text), size_of(scene_.sounds));
    if (fresh) scene_.sounds.push_back({std::string(text)});
    return entry->second;
}

DeviceDraft::DeviceDraft(Scene& into, DeviceNames& names, const EntityIndex& entities,
                         const Device& start)
    : scene(into),
      index(entities),
      entity(into.entities[start.entity]),
      quake(into.game == Game::Quake),
      device(start),
      names_(names) {
    device.name = names.name(entity.text("targetname"));
    device.origin = entity.vector("origin");
    device.outputs.first = size_of(scene.devices.outputs);
}

float DeviceDraft::number_or(std::string_view key, float otherwise) const {
    const float number = entity.number(key);
    return number != 0 ? number : otherwise;
}

void DeviceDraft::send(std::string_view name, Moment moment, Signal signal, float delay) {
    if (name.empty()) return;
    scene.devices.outputs.push_back({names_.name(name), std::max(delay, 0.0F), signal, moment});
    check_limit(scene.devices.outputs.size(), limits::kTargets, "targets of entities");
    ++device.outputs.count;
}

void DeviceDraft::send_to_targets(Moment moment, Signal signal) {
    send(entity.text("killtarget"), moment, Signal::Remove, entity.number("delay"));
    send(entity.text("target"), moment, signal, entity.number("delay"));
}

void DeviceDraft::play(const NoiseNames& noises) {
    device.noises = {names_.sound(noises.start),
                     names_.sound(noises.running),
                     names_.sound(noises.stop),
                     names_.sound(noises.locked),
                     noises.volume,
                     noises.attenuation};
}

Zone& DeviceDraft::add_zone(DeviceKind kind) {
    device.kind = kind;
    const bool has_shape = !quake && scene.models[brush().model].hulls[0] != kNoHull;
    return scene.devices.zones.emplace_back(Zone{.device = size_of(scene.devices.all),
                                                 .bounds = brush().placement.to_world(bounds()),
                                                 .is_a_box = !has_shape});
}

}  // namespace leafcast
