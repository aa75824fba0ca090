#include "leafcast/scene/entities/effects.h"

#include "leafcast/core/limits.h"
#include "leafcast/scene/entities/appearance.h"
#include "leafcast/scene/entities/emitters.h"

namespace leafcast {
namespace {

/// Adds a beam's end for each entity of that name. Until link_beam_ends(), an end's `actor` holds
/// the entity's number.
Range add_ends(EntityDraft& draft, std::string_view name) {
    Scene& scene = draft.scene;
    std::vector<BeamEnd>& ends = scene.game_entities.beam_ends;
    const uint32_t first = size_of(ends);
    for (const Entity* entity : draft.index.all_named(name)) {
        check_limit(ends.size() + 1, uint64_t{4} * limits::kBeams, "ends of beams");
        ends.push_back({entity->vector("origin"), kNone,
                        static_cast<uint32_t>(entity - scene.entities.data())});
    }
    return {first, size_of(ends) - first};
}

float byte_of(const Entity& entity, std::string_view key) {
    return static_cast<float>(entity.integer(key) & 255);
}

/// Returns null if the beam's sprite is missing, or sprites are turned off.
Beam* add_beam(EntityDraft& draft, std::string_view width_key) {
    constexpr int kStartsOn = 1;
    constexpr int kSparksAtStart = 16;
    constexpr int kSparksAtEnd = 32;
    const Entity& entity = draft.entity;
    if (extension_of(entity.text("texture")) != ".spr") return nullptr;
    const std::optional<uint32_t> sprite = draft.assets.model(entity.text("texture"));
    if (!sprite || !draft.assets.is_sprite(*sprite)) return nullptr;
    for (const SpriteImage& image : draft.scene.models[*sprite].tables.sprite_images)
        draft.scene.textures[image.texture].traits.clamped = false;
    Beam& beam = draft.add(draft.scene.game_entities.beams);
    check_limit(draft.scene.game_entities.beams.size(), limits::kBeams, "beams");
    beam.sprite = *sprite;
    beam.sparks_at_start = entity.has_flag(kSparksAtStart);
    beam.sparks_at_end = entity.has_flag(kSparksAtEnd);
    if (beam.sparks_at_start || beam.sparks_at_end) add_sparks(draft);
    draft.traits.damage = entity.number("damage");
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
    const bool is_ring = entity.has_flag(kRing);
    const float life =
        entity.number("life") == 0 && !is_ring
            ? 0
            : std::clamp(std::floor(entity.number("life") * 10 + 1e-3F) / 10, 0.1F, 25.5F);
    const Range starts = add_ends(draft, entity.text("LightningStart"));
    const Range ends = add_ends(draft, entity.text("LightningEnd"));
    const bool is_lost = (entity.has("LightningStart") || life == 0) && starts.count == 0;
    if (is_lost || (ends.count == 0 && (life == 0 || is_ring || entity.has("LightningEnd"))))
        return;
    Beam* beam = add_beam(draft, "BoltWidth");
    if (!beam) return;
    beam->starts = starts;
    beam->ends = ends;
    beam->life = life;
    beam->is_ring = is_ring;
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

void link_beam_ends(Scene& scene, std::span<const GameEntity> bare) {
    for (BeamEnd& end : scene.game_entities.beam_ends) {
        if (end.actor == kNone) continue;
        const bool is_laser = class_of(scene.entities[end.actor], scene.game)
                                  .acts_as(make_laser);  // whose actor is at its far end
        end = {end.origin, bare[end.actor].brush, is_laser ? kNone : bare[end.actor].actor};
    }
}

void prepare_render_effects(Scene& scene, EntityAssets& assets) {
    constexpr uint32_t kFirstEdict = 7;  // after the world, the player, and the game's own few
    const auto effect_of = [](const Entity& entity) { return entity.integer("renderfx"); };
    if (scene.game == Game::Quake || std::ranges::none_of(scene.entities, effect_of)) return;
    uint32_t next = kFirstEdict;
    for (const Entity& entity : scene.entities) {
        const std::string_view name = entity.class_name();
        // These give their numbers back as they spawn.
        const bool is_freed =
            is_among(name, "worldspawn info_node info_node_air info_null info_texlights") ||
            class_of(entity, scene.game).name.empty() ||
            (name.starts_with("light") && !entity.has("targetname"));
        scene.edicts.push_back(is_freed ? next : next++);
    }
    if (std::ranges::count(scene.entities, kGlowShell, effect_of) == 0) return;
    const uint32_t sprite = assets.stock_sprite("sprites/shellchrome.spr");
    scene.shell_texture.assign(1, scene.models[sprite].tables.sprite_images[0].texture);
}

}  // namespace leafcast
