#include "shown_actors.h"

#include "leafcast/runtime/draw/draw_states.h"
#include "leafcast/runtime/models/sprite.h"
#include "placed_models.h"
#include "same_bytes.h"
#include "stored_level.h"

namespace leafcast::godot {
namespace {

bool is_sprite(const Model& model) {
    return model.settings.kind == ModelKind::Sprite;
}

}  // namespace

ShownActors::ShownActors(const MapScene& map, const Level& level) : map_(map) {
    const std::vector<bool> loose = loose_actors(level);
    for (uint32_t i = 0; i < loose.size(); ++i) {
        const Actor& actor = level.actors[i];
        if (loose[i]) {
            loose_.push_back(i);
        } else if (const Variant entity = map.entity(actor.entity); !entity.is_nil()) {
            Shown& shown = shown_.emplace_back(Shown{i, level.model(actor.model), actor});
            shown.visible = actor.visible && shows(actor.appearance);
            if (actor.appearance.blend != Blend::Opaque) shown.amount = actor.appearance.amount;
            take_nodes(shown, entity);
        }
    }
}

/// Finds an actor's nodes. It has none if a user's scene stands in for it.
void ShownActors::take_nodes(Shown& shown, const Variant& entity) {
    for (const Variant& child : items_of(entity.call("get_children"))) {
        if (child.ask("has_meta", "placement")) {
            shown.node = Weak(child);
            shown.look = Weak(child_of(child, "Look"));
        } else if (is_sprite(shown.model) && child.ask("has_meta", "tex_anim_frames") &&
                   !child.ask("has_meta", "entity")) {
            shown.node = Weak(child);
            shown.material = child["material_override"];
            shown.frames = meta_of(child, "tex_anim_frames");
            paused_.pause(child_of(child, "SpriteAnimationPlayer"));
        }
    }
}

std::span<const uint32_t> ShownActors::among_effects(std::span<const Actor> actors) {
    effects_.clear();
    std::ranges::copy_if(loose_, std::back_inserter(effects_),
                         [&](uint32_t index) { return actors[index].visible; });
    for (const Shown& shown : shown_) {
        if (needs_effects(actors[shown.index].appearance) && !is_sprite(shown.model) &&
            shown.node.is_there())
            effects_.push_back(shown.index);
    }
    return effects_;
}

void ShownActors::follow(const Frame& frame, std::span<const Actor> actors, bool all, bool jumped) {
    for (Shown& shown : shown_) {
        const Actor& now = actors[shown.index];
        const Actor was = std::exchange(shown.actor, now);
        if (all || now.origin != was.origin || now.angles != was.angles ||
            (jumped && shown.model.settings.spins))
            place(shown, frame.time);
        if (shown.node == Weak()) continue;

        const uint8_t amount = frame.amount_of(now, now.origin);
        const bool restyles = std::exchange(shown.amount, amount) != amount || all ||
                              !same_bytes(now.appearance, was.appearance);
        is_sprite(shown.model) ? follow_sprite(shown, frame, restyles)
                               : follow_model(shown, was, frame, restyles, all || jumped);
        const bool visible =
            now.visible && amount > 0 &&
            (is_sprite(shown.model) ? shown.image != nullptr : !needs_effects(now.appearance));
        if (std::exchange(shown.visible, visible) != visible || all)
            shown.node.with([&](const Variant& node) { node.set("visible", visible); });
    }
}

void ShownActors::place(const Shown& shown, float time) const {
    Actor unscaled = shown.actor;
    unscaled.scale = 1;
    if (const Variant entity = map_.entity(unscaled.entity); !entity.is_nil())
        entity.set("transform", map_.space().facing(placement_of(shown.model, unscaled, time)));
}

void ShownActors::follow_model(Shown& shown, const Actor& was, const Frame& frame, bool restyles,
                               bool jumped) {
    const Actor& now = shown.actor;
    // Godot plays a looping animation by itself. Any other is posed here at each of its frames.
    const bool is_held = now.playback.once || now.playback.stepped;
    const float at = is_held ? frame_at(shown.model, now.playback, frame.time) : -1;
    const bool poses =
        std::exchange(shown.frame, at) != at || jumped || !same_bytes(now.playback, was.playback);
    const bool dresses = now.body != was.body || now.skin != was.skin;
    if (!poses && !dresses && !restyles) return;
    const Variant placement = dictionary_of();
    if (poses) put_pose(placement, shown.model, now.playback, frame.time, is_held);
    if (dresses) put_outfit(placement, shown.model, now);
    if (restyles) put_style(placement, now.appearance, shown.amount);
    shown.look.with([&](const Variant& look) { look.call("apply", placement); });
}

void ShownActors::follow_sprite(Shown& shown, const Frame& frame, bool restyles) {
    const Actor& now = shown.actor;
    const Level& level = *frame.level;
    const SpriteImage* before =
        std::exchange(shown.image, image_at(shown.model, now.playback, frame.time));
    if (shown.material.is_nil()) return;
    const auto texture_of = [&](const SpriteImage* image) {
        return shown.frames.at(image - shown.model.sprite_images.data());
    };
    if (restyles) {
        LightSource source{};
        restyle(
            shown.material, sprite_family_of(now.appearance),
            sprite_draw_state(frame, now, shown.model, shown.model.sprite_images[0], 1, source));
        set_parameter(shown.material, "swells",
                      now.appearance.glow && !is_constant_glow(now) ? 1.0 : 0.0);
    }
    if (!shown.image) return;
    if (shown.image != before) {
        set_parameter(shown.material, "albedo_texture", texture_of(shown.image));
        // Godot makes a sprite's mesh anew for each texture, which only another size needs.
        if (!before || before->corner != shown.image->corner ||
            offset_of(level, *before) != offset_of(level, *shown.image))
            shown.node.with([&](const Variant& node) {
                node.set("texture", texture_of(shown.image))
                    .set("offset", offset_of(level, *shown.image));
            });
    }
    if (!shown.visible || !now.playback.cross_fades || !is_translucent(now.appearance.blend))
        return;
    const CrossFade fade = cross_fade_at(shown.model, now.playback, frame.time);
    const SpriteImage* last = fade.from == shown.image ? nullptr : fade.from;
    const bool is_another = std::exchange(shown.last_image, last) != last;
    if (last && is_another) set_parameter(shown.material, "last_texture", texture_of(last));
    if (last || is_another) set_parameter(shown.material, "faded", last ? fade.part : 1);
}

}  // namespace leafcast::godot
