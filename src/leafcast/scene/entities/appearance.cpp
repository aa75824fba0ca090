#include "leafcast/scene/entities/appearance.h"

#include <algorithm>

namespace leafcast {
namespace {

using enum Blend;

enum Mode : size_t { kNormal, kColor, kTexture, kGlow, kSolid, kAdditive, kModes };

uint8_t to_byte(float value) {
    return static_cast<uint8_t>(std::clamp(value, 0.0F, 255.0F));
}

Mode mode_of(const Entity& entity, Game game) {
    const auto mode = static_cast<size_t>(entity.integer("rendermode"));
    return game == Game::HalfLife && mode < kModes ? static_cast<Mode>(mode) : kNormal;
}

/// Half-Life has a mode and an amount. Quake has only `alpha`.
Appearance appearance_of(const Entity& entity, Game game, const std::array<Blend, kModes>& blends) {
    const Mode mode = mode_of(entity, game);
    if (mode != kNormal) {
        return {.blend = blends[mode],
                .amount = to_byte(entity.number("renderamt")),
                .effect = to_byte(entity.number("renderfx"))};
    }
    const float alpha = game == Game::Quake ? entity.number("alpha") : 0;
    if (alpha > 0 && alpha < 1) return {.blend = Alpha, .amount = to_byte(255 * alpha)};
    return {.blend = blends[kNormal]};
}

}  // namespace

Rgba render_color(const Entity& entity) {
    const vec3 color = entity.vector("rendercolor");
    return {to_byte(color.r), to_byte(color.g), to_byte(color.b), 255};
}

Appearance brush_appearance(const Entity& entity, Game game) {
    Appearance appearance =
        appearance_of(entity, game, {Opaque, Tint, Alpha, Alpha, Masked, Additive});
    appearance.lit = game == Game::Quake || !is_translucent(appearance.blend);
    appearance.tint = render_color(entity);
    return appearance;
}

Appearance model_appearance(const Entity& entity, Game game) {
    Appearance appearance =
        appearance_of(entity, game, {Opaque, Alpha, Alpha, Alpha, Masked, Additive});
    appearance.lit = appearance.blend != Additive;
    return appearance;
}

Appearance sprite_appearance(const Entity& entity, Game game) {
    Appearance appearance =
        appearance_of(entity, game, {Masked, Alpha, Alpha, AlphaAdditive, Alpha, AlphaAdditive});
    const Mode mode = mode_of(entity, game);
    appearance.glow = mode == kGlow;
    appearance.lit =
        (mode == kNormal || mode == kTexture || mode == kSolid) && entity.number("renderamt") > 127;
    if (render_color(entity) != kBlack) appearance.tint = render_color(entity);
    return appearance;
}

}  // namespace leafcast
