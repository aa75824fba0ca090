#include "leafcast/scene/entities/entity_draft.h"

#include "leafcast/core/limits.h"
#include "leafcast/files/game_files.h"

namespace leafcast {

uint32_t EntityNames::name(std::string_view text) {
    if (text.empty()) return kNone;
    const auto [entry, fresh] = names_.try_emplace(std::string(text), size_of(scene_.target_names));
    if (fresh) scene_.target_names.emplace_back(text);
    return entry->second;
}

uint32_t EntityNames::sound(std::string_view text) {
    if (text.starts_with('*')) text.remove_prefix(1);  // asks the game to stream it
    // A name with `!` is that of a spoken sentence, which we do not put together.
    if (text.empty() || text.starts_with('!') || normal_name(text) == "common/null.wav")
        return kNone;
    const auto [entry, fresh] = sounds_.try_emplace(normal_name(text), size_of(scene_.sounds));
    if (fresh) scene_.sounds.push_back({std::string(text)});
    return entry->second;
}

EntityDraft::EntityDraft(Scene& into, EntityNames& names, const EntityIndex& entities,
                         const GameEntity& start)
    : scene(into),
      index(entities),
      entity(into.entities[start.number]),
      row(class_of(entity, into.game)),
      quake(into.game == Game::Quake),
      record(start),
      names_(names) {
    record.name = names.name(entity.text("targetname"));
    record.origin = entity.vector("origin");
    record.outputs.first = size_of(scene.game_entities.outputs);
}

float EntityDraft::number_or(std::string_view key, float otherwise) const {
    const float number = entity.number(key);
    return number != 0 ? number : otherwise;
}

void EntityDraft::send(std::string_view name, OutputEvent event, Signal signal, float delay) {
    if (name.empty()) return;
    scene.game_entities.outputs.push_back(
        {names_.name(name), std::max(delay, 0.0F), signal, event});
    check_limit(scene.game_entities.outputs.size(), limits::kTargets, "targets of entities");
    ++record.outputs.count;
}

void EntityDraft::send_to_targets(OutputEvent event, Signal signal) {
    send(entity.text("killtarget"), event, Signal::Remove, entity.number("delay"));
    send(entity.text("target"), event, signal, entity.number("delay"));
}

void EntityDraft::play(const SoundNames& sounds) {
    record.sounds = {names_.sound(sounds.start),
                     names_.sound(sounds.running),
                     names_.sound(sounds.stop),
                     names_.sound(sounds.locked),
                     sounds.volume,
                     sounds.attenuation};
}

Zone& EntityDraft::add_zone() {
    const bool has_shape = !quake && scene.brush_models[brush().model].hulls[0] != kNoHull;
    return scene.game_entities.zones.emplace_back(
        Zone{.owner = size_of(scene.game_entities.all),
             .bounds = brush().placement.to_world(bounds()),
             .is_a_box = !has_shape});
}

}  // namespace leafcast
