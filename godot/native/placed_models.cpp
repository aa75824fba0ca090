#include "placed_models.h"

#include "engine_files.h"
#include "leafcast/cook/clip.h"
#include "model_light.h"

namespace leafcast::godot {

void put_outfit(const Variant& placement, const Model& model, const Actor& actor) {
    std::vector<int32_t> bodies;
    for (const BodyPart& part : model.parts)
        bodies.push_back(static_cast<int32_t>(&model.shape_of(part, actor.body) -
                                              &model.shapes[part.shapes.first]));
    placement.put("skin", actor.skin)
        .put("bodies", bodies)
        .put("controllers",
             std::vector(actor.playback.controllers.begin(), actor.playback.controllers.end()));
}

void put_pose(const Variant& placement, const Model& model, const Playback& playback, float time,
              bool is_held) {
    const Sequence sequence = sequence_of(model, playback);
    placement.put("sequence", model.sequence_or_first(playback.sequence))
        .put("first_blend", playback.blend == Playback().blend)
        .put("part",
             frame_at(model, playback, time) / std::max(length_in_frames(model, sequence), 1.0F))
        .put("rate", is_held || !is_moving(model, playback) ? 0 : playback.rate);
}

void put_style(const Variant& placement, const Appearance& appearance, uint8_t amount) {
    placement
        .put("blend", is_additive(appearance.blend)      ? "added"
                      : is_translucent(appearance.blend) ? "blended"
                                                         : "")
        .put("amount", amount / 255.0)
        .put("lit", appearance.lit);
}

PlacedModels::PlacedModels(const CookedScene& cooked, ModelNodes& nodes, Space space,
                           bool instances)
    : cooked_(cooked), nodes_(nodes), space_(space), instances_(instances) {
    const Level& level = cooked.level();
    const GameEntities& entities = level.game_entities;
    for (const Actor& actor : level.actors)
        played_[actor.model].insert(
            level.model(actor.model).sequence_or_first(actor.playback.sequence));
    const auto add_played = [&](const Monster& monster, std::initializer_list<uint32_t> sequences) {
        if (const uint32_t actor = entities.all[monster.owner].actor; actor != kNone)
            played_[level.actors[actor].model].insert(sequences);
    };
    for (const Monster& monster : entities.monsters)
        add_played(monster,
                   {monster.idle, monster.death, monster.walk.sequence, monster.run.sequence});
    for (const Casting& casting : entities.castings)
        add_played(entities.monsters[casting.monster], {casting.idle, casting.play});
}

/// Nil if Godot has no scene of ours for it.
Variant PlacedModels::instance_of(uint32_t model) {
    const auto [scene, fresh] = scenes_.try_emplace(model);
    const std::string path = spelling_of(cooked_.scene.models[model].source);
    const Variant loader = singleton("ResourceLoader");
    if (fresh && instances_ && path.starts_with("res://") &&
        loader.ask("exists", path, "PackedScene"))
        scene->second = loader.call("load", path);
    if (scene->second.is_nil()) return {};
    // The editor's kind of instance saves only what differs from its scene.
    Variant instance =
        scene->second.call("instantiate", singleton("Engine").ask("is_editor_hint") ? 1 : 0);
    if (!child_of(instance, "Look").is_nil()) return instance;
    instance.call("free");
    return scene->second = Variant();
}

void PlacedModels::add(const Variant& entity, const Actor& actor) {
    const Model model = cooked_.level().model(actor.model);
    Variant root = instance_of(actor.model);
    if (root.is_nil()) {
        root = add_node(entity, "Node3D",
                        Path(cooked_.scene.models[actor.model].name).stem().string());
        nodes_.add_model(root, actor.model, true, &played_[actor.model]);
    } else {
        entity.call("add_child", root, true);
    }
    if (const float scale = actor.scale * space_.scale / meta_of(root, "bsp_scale").as<float>();
        std::abs(scale - 1) > 1e-5F)
        root.set("scale", vec3(scale));
    root.set("visible", actor.visible && shows(actor.appearance));

    const Variant placement = dictionary_of();
    put_outfit(placement, model, actor);
    put_pose(placement, model, actor.playback, 0);
    put_style(placement, actor.appearance, actor.appearance.amount);
    LightSource source{};
    placement.put("light", shader_light_at(cooked_.frame, actor.origin, source, space_));
    placement.put("is_steady", is_steady(cooked_.level(), source));
    root.call("set_meta", "placement", placement);
    if (model.settings.spins)
        add_script_node(entity, "Node", "Spinner", "spinner")
            .set("degrees_a_second", vec3(0, kSpinDegreesASecond, 0));
}

}  // namespace leafcast::godot
