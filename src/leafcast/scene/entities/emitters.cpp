#include "leafcast/scene/entities/emitters.h"

#include "leafcast/scene/entities/appearance.h"
#include "leafcast/scene/entities/brush_placement.h"

namespace leafcast {
namespace {

using Style = Emitter::Style;

constexpr Appearance kAdded{.blend = Blend::AlphaAdditive, .lit = false};

Box point_of(const EntityDraft& draft) {
    return {draft.record.origin, draft.record.origin};
}

Box space_of(const EntityDraft& draft) {
    return draft.record.brush == kNone ? point_of(draft) : draft.placed_bounds();
}

/// Adds an emitter, with the dot for both its sprites. Returns null if effects are turned off.
Emitter* begin(EntityDraft& draft, Emitter emitter) {
    if (!draft.has_effects()) return nullptr;
    emitter.sprite = emitter.streak = draft.assets.dot();
    return &draft.add_emitter(emitter);
}

/// Gives an emitter the pieces that it throws. With no model, they are dots of that colour.
void give_pieces(EntityDraft& draft, Emitter& emitter, std::optional<uint32_t> model, Rgba color,
                 float size) {
    emitter.pieces = draft.assets.pieces_of(model.value_or(draft.assets.dot()));
    if (!model) {
        emitter.appearance = {.blend = Blend::Alpha, .lit = false, .tint = color};
        emitter.scale = size / 16;
    } else if (const std::vector<BodyPart>& parts = draft.scene.models[*model].tables.parts;
               !parts.empty()) {
        emitter.bodies = parts[0].shapes.count;
    }
}

Emitter* sparks_at(EntityDraft& draft, const Box& space) {
    Emitter* sparks = begin(draft, {.space = space,
                                    .spread = vec3(200),
                                    .count = 8,
                                    .life = 0.5F,
                                    .appearance = kAdded,
                                    .style = Style::Sparks});
    if (!sparks) return nullptr;
    sparks->sprite = draft.assets.stock_sprite("sprites/richo1.spr");
    sparks->streak = draft.assets.stock_sprite("sprites/dot.spr");
    return sparks;
}

void add_blast(EntityDraft& draft, vec3 middle, float magnitude, bool hurts, bool shows) {
    constexpr float kFramesASecond = 15;
    Emitter* blast = begin(draft, {.space = {middle, middle},
                                   .damage = hurts ? magnitude : 0,
                                   .appearance = kAdded,
                                   .style = Style::Fireball});
    if (!blast) return;
    blast->sprite =
        draft.assets.stock_sprite(draft.quake ? "progs/s_explod.spr" : "sprites/zerogxplode.spr");
    blast->sound = draft.effect_sound(draft.quake ? "weapons/r_exp3.wav" : "weapons/explode3.wav");
    blast->scale = !shows ? 0 : draft.quake ? 1 : std::clamp((magnitude - 50) * 0.06F, 1.0F, 25.5F);
    blast->life =
        static_cast<float>(draft.scene.models[blast->sprite].tables.sprite_frames.size()) /
        kFramesASecond;
    if (blast->sprite != draft.assets.dot()) return;
    blast->scale *= 5;
    blast->life = 0.6F;
    blast->appearance.tint = {255, 150, 50, 255};
}

void add_bubbles(EntityDraft& draft, const Box& space, uint32_t count, vec3 velocity, float pause) {
    Emitter* bubbles = begin(draft, {.space = space,
                                     .velocity = velocity,
                                     .spread = {0, 0, velocity.z * 3 / 11},
                                     .count = count,
                                     .shots = Emitter::kEndless,
                                     .least_pause = pause,
                                     .most_pause = pause,
                                     .life = space.size().z / (velocity.z * 8 / 11),
                                     .appearance = {.blend = Blend::Alpha, .lit = false},
                                     .style = Style::Bubbles});
    if (bubbles)
        bubbles->sprite =
            draft.assets.stock_sprite(draft.quake ? "progs/s_bubble.spr" : "sprites/bubble.spr");
}

/// `way` is a unit vector, or zero to spray in all directions.
Emitter* add_blood(EntityDraft& draft, vec3 way, int amount, bool is_yellow) {
    return begin(
        draft, {.space = point_of(draft),
                .velocity = 80.0F * way,
                .spread = vec3(way == vec3(0) ? 80 : 35),
                .count = static_cast<uint32_t>(std::clamp(amount / 2, 8, 64)),
                .life = 0.8F,
                .appearance = {.tint = is_yellow ? Rgba{170, 160, 40, 255} : Rgba{110, 0, 0, 255}},
                .style = Style::Spray});
}

struct Debris {
    const char *model, *sound;
    Rgba color;
};

/// A breakable's debris, by its key `material`.
constexpr std::array<Debris, 9> kDebris{{{"glass", "glass1", {190, 215, 220, 255}},
                                         {"wood", "crate1", {130, 95, 55, 255}},
                                         {"metalplate", "metal1", {120, 120, 125, 255}},
                                         {"flesh", "flesh1", {120, 30, 25, 255}},
                                         {"cinder", "concrete1", {140, 135, 125, 255}},
                                         {"ceiling", "ceiling", {180, 175, 160, 255}},
                                         {"computer", "metal2", {70, 80, 75, 255}},
                                         {"glass", "glass2", {190, 215, 220, 255}},
                                         {"rock", "concrete2", {115, 100, 85, 255}}}};

}  // namespace

void add_sparks(EntityDraft& draft) {
    sparks_at(draft, point_of(draft));
}

void add_splash(EntityDraft& draft) {
    if (Emitter* splash = begin(draft, {.space = {{-16, -16, -24}, {16, 16, 32}},
                                        .count = Emitter::kMostInAShot,
                                        .life = 0.34F,
                                        .style = Style::Splash}))
        splash->sound = draft.effect_sound("misc/r_tele1.wav");
}

void add_debris(EntityDraft& draft, float blast) {
    constexpr float kAreaAPiece = 3 * 12 * 12;
    const Entity& entity = draft.entity;
    const Box space = space_of(draft);
    if (blast > 0) add_blast(draft, space.center(), blast, true, true);
    if (draft.quake) return;
    const vec3 size = space.size();
    const float count = std::clamp(
        (size.x * size.y + size.y * size.z + size.z * size.x) / kAreaAPiece, 2.0F, 16.0F);
    Emitter* pieces = begin(draft, {.space = space,
                                    .velocity = {0, 0, 50},
                                    .spread = {100, 100, 50},
                                    .count = static_cast<uint32_t>(count),
                                    .life = 3});
    if (!pieces) return;
    const auto material = static_cast<size_t>(entity.integer("material"));
    const Debris& debris = kDebris.at(material < kDebris.size() ? material : 1);
    pieces->sound = draft.effect_sound(formatted("debris/bust{}.wav", debris.sound));
    if (material == 0) pieces->appearance = {.blend = Blend::Alpha, .amount = 128};
    give_pieces(draft, *pieces,
                entity.has("gibmodel")
                    ? draft.assets.model(entity.text("gibmodel"))
                    : draft.assets.stock_model(formatted("models/{}gibs.mdl", debris.model)),
                debris.color, 7);
}

void make_sparks(EntityDraft& draft) {
    constexpr int kToggles = 32;
    constexpr int kStartsOn = 64;
    const Entity& entity = draft.entity;
    draft.record.become(Effect{0.1F, 1.6F});
    draft.record.starts_on = !entity.has_flag(kToggles) || entity.has_flag(kStartsOn);
    Emitter* sparks = sparks_at(draft, point_of(draft));
    if (!sparks) return;
    sparks->shots = Emitter::kEndless;
    sparks->least_pause = 0.1F;
    sparks->most_pause = 0.1F + (entity.number("MaxDelay") > 0 ? entity.number("MaxDelay") : 1.5F);
    sparks->sound = draft.effect_sound("buttons/spark1.wav");
}

void make_bubbles(EntityDraft& draft) {
    constexpr int kStartsOff = 1;
    const Entity& entity = draft.entity;
    const float frequency = entity.number("frequency");
    draft.record.become(Effect{2, 2});
    draft.record.starts_on = !entity.has_flag(kStartsOff);
    draft.record.obeys = true;
    const vec3 drift = entity.angles().y == 0
                           ? vec3(0)
                           : Transform::from(vec3(0), {0, entity.angles().y, 0}).forward *
                                 entity.number("current");
    add_bubbles(draft, space_of(draft),
                static_cast<uint32_t>(std::clamp(entity.integer("density") + 1, 1, 64)),
                drift + vec3(0, 0, 110), frequency > 19 ? 0.5F : 2.5F - frequency / 10);
}

/// The bubbles rise until they leave the water.
void make_air_bubbles(EntityDraft& draft) {
    constexpr float kStepUp = 16;
    constexpr float kHighest = 320;
    const Scene& scene = draft.scene;
    const auto is_wet = [&](vec3 point) {
        Child child = scene.brush_models[kWorld].root;
        while (!is_leaf(child)) {
            const BspNode& node = scene.nodes[node_of(child)];
            child = node.children[scene.planes[node.plane].height_of(point) > 0 ? 0 : 1];
        }
        return is_liquid(scene.leaves[leaf_of(child)].contents);
    };
    Box space = point_of(draft);
    while (space.size().z < kHighest && is_wet(space.max + vec3(0, 0, kStepUp)))
        space.max.z += kStepUp;
    draft.record.become(Effect{1, 1});
    draft.record.starts_on = true;
    add_bubbles(draft, space.grown(4), 1, {0, 0, 30}, 1);
}

void make_explosion(EntityDraft& draft) {
    constexpr int kNoDamage = 1, kRepeats = 2, kNoFireball = 4, kNoSparks = 32;
    const Entity& entity = draft.entity;
    const auto magnitude = static_cast<float>(entity.integer("iMagnitude"));
    draft.record.become(Effect{.repeats = entity.has_flag(kRepeats)});
    if (!draft.has_effects()) return;
    // One that is near the floor is lifted clear of it.
    vec3 middle = draft.record.origin;
    if (const std::optional<float> fall =
            draft.assets.floors.fall_of(point_of(draft).moved({0, 0, 8}), 40))
        middle.z += 8 - *fall + std::max((magnitude - 24) * 0.6F, 1.0F);
    add_blast(draft, middle, magnitude, !entity.has_flag(kNoDamage), !entity.has_flag(kNoFireball));
    if (!entity.has_flag(kNoSparks)) sparks_at(draft, {middle, middle});
}

void make_shooter(EntityDraft& draft) {
    constexpr int kRepeats = 1;
    const Entity& entity = draft.entity;
    const float speed = entity.number("m_flVelocity");
    const float pause = std::max(draft.number_or("delay", 0.1F), 0.0F);
    draft.record.become(Effect{.repeats = entity.has_flag(kRepeats)});
    Emitter* gibs = begin(
        draft,
        {.space = point_of(draft),
         .velocity = heading_of(entity) * speed,
         .spread = vec3(std::min(std::abs(entity.number("m_flVariance")), 1.0F) * std::abs(speed)),
         .shots = static_cast<uint32_t>(std::max(entity.integer("m_iGibs"), 1)),
         .least_pause = pause,
         .most_pause = pause,
         .life = std::abs(draft.number_or("m_flGibLife", 25)),
         .scale = std::abs(draft.number_or("scale", 1)),
         .skin = static_cast<uint32_t>(std::max(entity.integer("skin"), 0))});
    if (!gibs) return;
    const std::optional<uint32_t> model = entity.has("shootmodel")
                                              ? draft.assets.model(entity.text("shootmodel"))
                                              : draft.assets.stock_model("models/hgibs.mdl");
    gibs->appearance = model && draft.assets.is_sprite(*model)
                           ? sprite_appearance(entity, Game::HalfLife)
                           : model_appearance(entity, Game::HalfLife);
    give_pieces(draft, *gibs, model, kDebris[entity.has("shootmodel") ? 2 : 3].color, 7);
}

void make_blood(EntityDraft& draft) {
    constexpr int kAnyWay = 1;
    const Entity& entity = draft.entity;
    draft.record.become(Effect());
    add_blood(draft, entity.has_flag(kAnyWay) ? vec3(0) : heading_of(entity),
              entity.integer("amount"), entity.integer("color") == 1);
}

void make_gush(EntityDraft& draft) {
    draft.record.become(Effect{.repeats = false});
    Emitter* blood = add_blood(draft, vec3(0), 20, false);
    if (!blood) return;
    blood->shots = 22;
    blood->least_pause = blood->most_pause = 0.1F;
}

/// A wreck smokes for ever, and an `env_smoker` for its `health` in puffs.
void make_smoker(EntityDraft& draft) {
    constexpr float kFramesASecond = 10;
    draft.record.become(Effect{0.1F, 0.1F});
    draft.record.starts_on = true;
    Emitter* smoke = begin(
        draft, {.space = point_of(draft),
                .shots = Emitter::kEndless,
                .least_pause = 0.2F,
                .most_pause = 0.2F,
                .scale = 7.5F,
                .appearance = {.blend = Blend::Alpha, .lit = false, .tint = {28, 28, 28, 255}},
                .style = Style::Fireball});
    if (!smoke) return;
    if (draft.entity.class_name() == "env_smoker") {
        smoke->space = smoke->space.grown(std::abs(draft.entity.number("dmg")));
        smoke->shots = static_cast<uint32_t>(std::max(draft.entity.integer("health"), 1));
        smoke->least_pause = 0.1F;
        smoke->scale = std::abs(draft.entity.number("scale")) / 10;
    }
    smoke->sprite = draft.assets.stock_sprite("sprites/steam1.spr");
    smoke->life =
        std::max(static_cast<float>(draft.scene.models[smoke->sprite].tables.sprite_frames.size()) /
                     kFramesASecond,
                 1.0F);
}

void make_funnel(EntityDraft& draft) {
    constexpr int kReverses = 1;
    draft.record.become(Effect{.repeats = false});
    Emitter* funnel =
        begin(draft, {.space = Box{{-256, -256, 100}, {256, 256, 800}}.moved(draft.record.origin),
                      .velocity = {0, 0, -450},
                      .count = 128,
                      .life = 4,
                      .appearance = kAdded,
                      .style = Style::Funnel,
                      .reverses = draft.entity.has_flag(kReverses)});
    if (!funnel) return;
    funnel->sprite = draft.assets.stock_sprite("sprites/flare6.spr");
    if (funnel->sprite == draft.assets.dot()) funnel->appearance.tint = {90, 255, 90, 255};
}

void make_lava_balls(EntityDraft& draft) {
    draft.record.become(Effect{0, 5});
    draft.record.starts_on = true;
    // The game means 1000 for one with no speed, but a slip in its code leaves that at 0.
    Emitter* balls = begin(draft, {.space = point_of(draft),
                                   .velocity = {0, 0, draft.entity.number("speed") + 100},
                                   .spread = {50, 50, 100},
                                   .shots = Emitter::kEndless,
                                   .least_pause = 3,
                                   .most_pause = 8,
                                   .life = 5,
                                   .burns = true});
    if (balls)
        give_pieces(draft, *balls, draft.assets.stock_model("progs/lavaball.mdl"),
                    {255, 120, 20, 255}, 16);
}

}  // namespace leafcast
