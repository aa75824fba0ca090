#include "leafcast/runtime/draw/draw_states.h"

#include "leafcast/runtime/draw/animation.h"

namespace leafcast {
namespace {

/// The game draws the world, then opaque entities, then masked ones, then the rest, and in a
/// shared plane the later shows. Within a kind, neighbours in the map get different slots.
uint8_t depth_slot(uint32_t brush, Blend blend) {
    constexpr uint32_t kSlotsOfAKind = 3;
    if (brush == kWorld) return 0;
    if (is_translucent(blend)) return 1 + 2 * kSlotsOfAKind;
    return static_cast<uint8_t>(1 + brush % kSlotsOfAKind +
                                (blend == Blend::Masked ? kSlotsOfAKind : 0));
}

// These two are for meshes.

Blend blend_of(const Material& material) {
    return material.amount < 255 ? Blend::Alpha : material.cut_out ? Blend::Masked : Blend::Opaque;
}

uint8_t alpha_cut_of(const Material& material) {
    return material.cut_out ? 255 / 2 : 0;
}

Rgba as_color(vec3 unit) {
    const vec3 bytes = round(clamp(unit, 0.0F, 1.0F) * 255.0F);
    return {static_cast<uint8_t>(bytes.r), static_cast<uint8_t>(bytes.g),
            static_cast<uint8_t>(bytes.b), 255};
}

}  // namespace

Batch batch_of(const Frame& frame, uint32_t brush, uint8_t amount, uint32_t surface) {
    const Level& level = *frame.level;
    const BrushEntity& owner = frame.brushes[brush];
    const Material& material = level.material_of(surface);
    DrawState draw_state;
    if (material.kind != MaterialKind::Sky) {
        draw_state.blend = owner.appearance.blend;
        if (draw_state.blend == Blend::Opaque && material.cut_out) draw_state.blend = Blend::Masked;
        if (is_translucent(draw_state.blend)) {
            draw_state.amount = amount;
        } else if (material.amount < 255) {
            draw_state.blend = Blend::Alpha;
            draw_state.amount = material.amount;
        }
        if (draw_state.blend == Blend::Masked)
            draw_state.alpha_cut = level.settings->rules.alpha_cut;
        draw_state.lit = owner.appearance.lit && level.surfaces[surface].lit;
        if (draw_state.blend == Blend::Tint) {
            draw_state.tint = owner.appearance.tint;
        } else {
            draw_state.texture = texture_at(level, material, owner.toggled, frame.time);
        }
    }
    draw_state.depth_slot = depth_slot(brush, draw_state.blend);
    draw_state.is_clear = is_additive(draw_state.blend);
    return {draw_state, brush, scroll_at(material, owner.scroll_speed, frame.time), {}};
}

DrawState decal_draw_state(const DecalPiece& piece, const DrawState& wall) {
    // In depth slots. A small decal and its large wall are rounded very differently.
    constexpr uint8_t kLift = 4;
    DrawState draw_state{.texture = piece.texture,
                         .blend = Blend::Alpha,
                         .lit = wall.lit,
                         .depth_slot = static_cast<uint8_t>(wall.depth_slot + kLift)};
    if (wall.blend == Blend::Alpha) draw_state.amount = wall.amount;
    if (is_additive(wall.blend)) {
        draw_state.tint = {wall.amount, wall.amount, wall.amount, 255};
        draw_state.shaded = true;
    }
    return draw_state;
}

DrawState skin_draw_state(const Frame& frame, const Actor& actor, const Skin& skin,
                          const ActorLight& light) {
    const Material& material = frame.level->materials[skin.material];
    DrawState draw_state{.texture = texture_at(*frame.level, material, false, frame.time),
                         .blend = actor.appearance.blend,
                         .shaded = true};
    if (is_translucent(draw_state.blend)) draw_state.amount = frame.amount_of(actor, actor.origin);
    if (skin.additive) {
        draw_state.blend = Blend::Additive;
    } else if (!is_translucent(draw_state.blend)) {
        draw_state.blend = blend_of(material);
    }
    draw_state.alpha_cut = alpha_cut_of(material);
    draw_state.is_clear = is_additive(draw_state.blend);
    // A studio model's fullbright skin still takes the light's hue. glTF's unlit ones do not.
    const bool takes_hue =
        !skin.fullbright ||
        frame.level->model_header(actor.model).settings.kind == ModelKind::Skinned;
    if (actor.appearance.lit && takes_hue) draw_state.tint = as_color(light.tint);
    return draw_state;
}

DrawState land_draw_state(const Level& level, const LandCoat& coat) {
    const Material& material = level.materials[coat.material];
    return {.texture = material.texture,
            .blend = blend_of(material),
            .amount = coat.amount,
            .shaded = true,
            .colored = true,
            .alpha_cut = alpha_cut_of(material)};
}

DrawState sprite_draw_state(const Frame& frame, const Actor& actor, const Model& sprite,
                            const SpriteImage& image, float brightness, LightSource& source) {
    const Appearance& appearance = actor.appearance;
    const LevelSettings& settings = *frame.level->settings;
    DrawState draw_state{.texture = image.texture,
                         .tint = appearance.tint,
                         .blend = appearance.blend,
                         .shaded = true};
    draw_state.depth_slot = appearance.glow ? DrawState::kOverAll : DrawState::kTopSlot;
    if (is_translucent(draw_state.blend))
        draw_state.amount = static_cast<uint8_t>(
            brightness * static_cast<float>(frame.amount_of(actor, actor.origin)));
    draw_state.is_clear = is_additive(draw_state.blend);
    if (settings.game == Game::Quake) draw_state.alpha_cut = settings.rules.alpha_cut;
    if (appearance.lit && sprite.settings.takes_light) {
        const vec3 light = floor_light_at(frame, actor.origin, source);
        draw_state.tint = as_color(light * widened(draw_state.tint) / 255.0F);
        draw_state.alpha_cut = 255 / 3;
    }
    return draw_state;
}

ChromeAxes ChromeAxes::from(vec3 toward, vec3 eye_left) {
    const vec3 up = unit_or_zero(cross(toward, -eye_left));
    return {unit_or_zero(cross(up, toward)), up};
}

}  // namespace leafcast
