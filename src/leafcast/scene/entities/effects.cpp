#include "leafcast/scene/entities/effects.h"

#include "leafcast/core/limits.h"
#include "leafcast/scene/entities/appearance.h"

namespace leafcast {
namespace {

/// Of all the entities with that name.
Range add_ends(EntityDraft& draft, std::string_view name) {
    Scene& scene = draft.scene;
    std::vector<BeamEnd>& ends = scene.game_entities.beam_ends;
    const uint32_t first = size_of(ends);
    for (const Entity* entity : draft.index.all_named(name)) {
        check_limit(ends.size() + 1, uint64_t{4} * limits::kBeams, "ends of beams");
        const auto number = static_cast<uint32_t>(entity - scene.entities.data());
        const auto actor = std::ranges::find(scene.actors, number, &Actor::entity);
        const auto brush = std::ranges::find(scene.brushes, number, &BrushEntity::entity);
        BeamEnd& end = ends.emplace_back(BeamEnd{entity->vector("origin")});
        if (actor != scene.actors.end() && !class_of(*entity, scene.game).acts_as(make_laser))
            end.actor = static_cast<uint32_t>(actor - scene.actors.begin());
        if (brush != scene.brushes.end())
            end.brush = static_cast<uint32_t>(brush - scene.brushes.begin()) + 1;
    }
    return {first, size_of(ends) - first};
}

float byte_of(const Entity& entity, std::string_view key) {
    return static_cast<float>(entity.integer(key) & 255);
}

/// None for one whose sprite is not to be shown.
Beam* add_beam(EntityDraft& draft, std::string_view width_key) {
    constexpr int kStartsOn = 1;
    const auto& sprites = draft.scene.beam_sprites;
    const auto sprite = std::ranges::lower_bound(sprites, std::pair(draft.record.number, 0U));
    if (sprite == sprites.end() || sprite->first != draft.record.number) return nullptr;
    const Entity& entity = draft.entity;
    Beam& beam = draft.add(draft.scene.game_entities.beams);
    check_limit(draft.scene.game_entities.beams.size(), limits::kBeams, "beams");
    beam.sprite = sprite->second;
    beam.half_width = byte_of(entity, width_key) / 10;
    beam.noise = byte_of(entity, "NoiseAmplitude") / 100;
    beam.scroll = entity.number("TextureScroll") / 10;
    beam.first_frame = byte_of(entity, "framestart");
    beam.frame_rate = byte_of(entity, "framerate") / 10;
    draft.record.starts_on = !entity.has("targetname") || entity.has_flag(kStartsOn);
    draft.record.obeys = true;
    return &beam;
}

}  // namespace

void make_render(EntityDraft& draft) {
    const Entity& entity = draft.entity;
    if (!entity.has("target")) return;
    draft.record.become(Render{draft.name_of(entity.text("target")), !entity.has_flag(1),
                               !entity.has_flag(2), !entity.has_flag(4), !entity.has_flag(8)});
}

void make_beam(EntityDraft& draft) {
    constexpr int kToggles = 2;
    constexpr int kAtRandom = 4;
    constexpr int kRing = 8;
    constexpr int kShadeStart = 128;
    constexpr int kShadeEnd = 256;
    const Entity& entity = draft.entity;
    const float life =
        entity.number("life") == 0
            ? 0
            : std::clamp(std::floor(entity.number("life") * 10 + 1e-3F) / 10, 0.1F, 25.5F);
    const Range starts = add_ends(draft, entity.text("LightningStart"));
    const Range ends = add_ends(draft, entity.text("LightningEnd"));
    const bool is_lost = (entity.has("LightningStart") || life == 0) && starts.count == 0;
    if (entity.has_flag(kRing) || is_lost ||
        (ends.count == 0 && (life == 0 || entity.has("LightningEnd"))))
        return;
    Beam* beam = add_beam(draft, "BoltWidth");
    if (!beam) return;
    beam->starts = starts;
    beam->ends = ends;
    beam->life = life;
    beam->pause = entity.number("StrikeTime");
    beam->radius = entity.number("Radius");
    beam->pauses_at_random = entity.has_flag(kAtRandom);
    beam->toggles = life == 0 || entity.has_flag(kToggles);
    if (life > 0) return;
    beam->shade = entity.has_flag(kShadeStart) ? Beam::Shade::FromStart
                  : entity.has_flag(kShadeEnd) ? Beam::Shade::ToEnd
                                               : Beam::Shade::Even;
}

void make_laser(EntityDraft& draft) {
    const Range targets = add_ends(draft, draft.entity.text("LaserTarget"));
    Beam* beam = targets.count == 0 ? nullptr : add_beam(draft, "width");
    if (!beam) return;
    std::vector<BeamEnd>& ends = draft.scene.game_entities.beam_ends;
    beam->starts = {size_of(ends), 1};
    ends.push_back({draft.record.origin});
    beam->ends = targets;
    beam->is_laser = true;
}

void add_render_keys(Scene& scene) {
    GameEntityTables<Vector>& tables = scene.game_entities;
    if (tables.beams.empty() &&
        std::ranges::count(tables.all, EntityKind::Render, &GameEntity::kind) == 0)
        return;
    for (const GameEntity& entity : tables.all)
        tables.renders.push_back(render_keys_of(scene.entities[entity.number], scene.game));
}

}  // namespace leafcast
