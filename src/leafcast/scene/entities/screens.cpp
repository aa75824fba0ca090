#include "leafcast/scene/entities/screens.h"

#include "leafcast/scene/entities/appearance.h"
#include "leafcast/scene/entities/triggers.h"

namespace leafcast {
namespace {

void add_title(EntityDraft& draft, std::string_view name) {
    if (!draft.has_effects() || name.empty()) return;
    Title title = draft.assets.title(name);
    title.style.channel = ScreenText::kChannels - 1;
    draft.add_text(title.words, title.style);
}

Fade& add_fade(EntityDraft& draft) {
    Fade& fade = draft.add(draft.scene.game_entities.fades);
    const RenderKeys keys = render_keys_of(draft.entity, Game::HalfLife);
    fade.color = {keys.color.r, keys.color.g, keys.color.b, keys.amount};
    fade.duration = std::max(draft.entity.number("duration"), 0.0F);
    fade.hold = std::max(draft.entity.number("holdtime"), 0.0F);
    return fade;
}

}  // namespace

void add_centre_print(EntityDraft& draft, std::string_view words) {
    draft.add_text(words, {.place = {-1, 0.35F}});
}

void add_centre_print(EntityDraft& draft) {
    const EntityKind kind = draft.record.kind;
    if (draft.traits.texts.count == 0 && !draft.row.acts_as(make_registered_trigger) &&
        (kind == EntityKind::Relay || kind == EntityKind::Door || kind == EntityKind::Item ||
         kind == EntityKind::Monster))
        add_centre_print(draft, draft.entity.text("message"));
}

void make_game_text(EntityDraft& draft) {
    const Entity& entity = draft.entity;
    draft.record.become(Relay());
    draft.add_text(
        entity.text("message"),
        with_effect({.place = {entity.number("x"), entity.number("y")},
                     .color = color_in_key(entity, "color"),
                     .fade_in = entity.number("fadein"),
                     .hold = entity.number("holdtime"),
                     .fade_out = entity.number("fadeout"),
                     .channel = 1 + static_cast<uint32_t>(entity.integer("channel") & 3)},
                    entity.integer("effect")));
}

void make_message(EntityDraft& draft) {
    constexpr int kOnce = 1;
    const Entity& entity = draft.entity;
    draft.record.become(Relay());
    draft.record.wait = entity.has_flag(kOnce) ? kForever : 0;
    draft.record.sounds = {.start = draft.effect_sound(entity.text("messagesound")),
                           .volume = draft.number_or("messagevolume", 10) / 10,
                           .attenuation = speech_attenuation(entity.integer("messageattenuation"))};
    add_title(draft, entity.text("message"));
    draft.send_to_targets();
}

void make_chapter_title(EntityDraft& draft) {
    add_title(draft, draft.entity.text("chaptertitle"));
    if (draft.traits.texts.count == 0) return;
    draft.record.become(Relay());
    draft.record.starts_on = true;
    draft.record.wait = kForever;
}

void make_fade(EntityDraft& draft) {
    constexpr int kFadesIn = 1;
    add_fade(draft).fades_in = draft.entity.has_flag(kFadesIn);
    draft.send_to_targets();
}

void make_reload(EntityDraft& draft) {
    add_fade(draft).restarts_after = std::max(draft.entity.number("loadtime"), 0.0F);
    add_title(draft, draft.entity.text("message"));
}

void make_shake(EntityDraft& draft) {
    constexpr int kEverywhere = 1;
    const Entity& entity = draft.entity;
    // The game sends these in 16 bits each.
    Shake& shake = draft.add(draft.scene.game_entities.shakes);
    shake.amplitude = std::clamp(entity.number("amplitude"), 0.0F, 16.0F);
    shake.frequency = std::clamp(entity.number("frequency"), 0.0F, 256.0F);
    shake.duration = std::clamp(entity.number("duration"), 0.0F, 16.0F);
    shake.radius = entity.has_flag(kEverywhere) ? 0 : entity.number("radius");
}

void make_room(EntityDraft& draft) {
    const auto type = static_cast<uint32_t>(draft.entity.integer("roomtype"));
    draft.scene.game_entities.rooms.push_back(
        {draft.record.origin, draft.entity.number("radius"), type < Room::kTypes ? type : 0});
}

void make_camera(EntityDraft& draft) {
    const Entity& entity = draft.entity;
    CameraRig& rig = draft.add(draft.scene.game_entities.cameras);
    rig.speed = entity.number("speed");
    rig.quickens = std::abs(draft.number_or("acceleration", 500));
    rig.slows = std::abs(draft.number_or("deceleration", 500));
    rig.starts_at_player = entity.has_flag(1);
    rig.looks_at_player = entity.has_flag(2);
    rig.holds_player = entity.has_flag(4);
    draft.record.wait = std::max(entity.number("wait"), 0.0F);
    draft.record.obeys = true;
    draft.send_to_targets();
}

}  // namespace leafcast
