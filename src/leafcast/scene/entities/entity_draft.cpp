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
    if (text.empty() || (text.starts_with('!') && !speaks_) ||
        normal_name(text) == "common/null.wav")
        return kNone;
    const auto [entry, fresh] = sounds_.try_emplace(normal_name(text), size_of(scene_.sounds));
    if (fresh) scene_.sounds.push_back({std::string(text)});
    return entry->second;
}

EntityDraft::EntityDraft(Scene& into, EntityNames& names, const EntityIndex& entities,
                         EntityAssets& files, const GameEntity& start)
    : scene(into),
      index(entities),
      assets(files),
      entity(into.entities[start.number]),
      row(class_of(entity, into.game)),
      quake(into.game == Game::Quake),
      record(start),
      names_(names) {
    record.name = names.name(entity.text("targetname"));
    record.origin = entity.vector("origin");
    record.outputs.first = size_of(scene.game_entities.outputs);
    // An entity that a trigger_changetarget may give a target needs an output to divert. That
    // output goes to a quotation mark, which no `targetname` can hold.
    target_ = !entity.has("target") && index.is_retargeted(entity.text("targetname"))
                  ? "\""
                  : entity.text("target");
    traits.target = names.name(target_);
    traits.angles = entity.angles();
    traits.global_name = quake ? 0 : global_key(entity.text("globalname"));
    traits.texts.first = size_of(scene.game_entities.texts);
    traits.emitters.first = size_of(scene.game_entities.emitters);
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
    send(target_, event, signal, entity.number("delay"));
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
    Zone& zone = add_zone(placed_bounds());
    zone.is_a_box = quake || scene.brush_models[brush().model].hulls[0] == kNoHull;
    return zone;
}

Zone& EntityDraft::add_zone(const Box& box) {
    return scene.game_entities.zones.emplace_back(
        Zone{.owner = size_of(scene.game_entities.all), .bounds = box, .is_a_box = true});
}

void EntityDraft::add_sensor(bool feels_monsters, bool feels_pushables) {
    if (feels_monsters || feels_pushables)
        scene.game_entities.sensors.push_back(
            {size_of(scene.game_entities.all), placed_bounds(), feels_monsters, feels_pushables});
}

Range EntityDraft::add_letters(std::string_view text) {
    std::vector<char>& letters = scene.game_entities.letters;
    letters.insert(letters.end(), text.begin(), text.end());
    return {size_of(letters) - size_of(text), size_of(text)};
}

void EntityDraft::add_text(std::string_view words, ScreenText style) {
    constexpr size_t kLongest = 1024;
    std::string lines;
    for (size_t i = 0; i < std::min(words.size(), kLongest); ++i) {
        const bool breaks = words.substr(i, 2) == "\\n";
        // Quake's letters from 128 up are the same in another colour.
        lines += breaks ? '\n' : static_cast<char>(quake ? words[i] & 0x7f : words[i]);
        i += breaks ? 1 : 0;
    }
    if (lines.empty() || !has_effects()) return;
    style.letters = add_letters(lines);
    scene.game_entities.texts.push_back(style);
    ++traits.texts.count;
}

Emitter& EntityDraft::add_emitter(const Emitter& emitter) {
    ++traits.emitters.count;
    Emitter& added = scene.game_entities.emitters.emplace_back(emitter);
    check_limit(scene.game_entities.emitters.size(), limits::kEmitters, "emitters");
    added.owner = size_of(scene.game_entities.all);
    return added;
}

}  // namespace leafcast
