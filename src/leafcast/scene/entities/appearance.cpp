#include "leafcast/scene/entities/appearance.h"

#include <algorithm>

namespace leafcast {
namespace {

uint8_t to_byte(float value) {
    return static_cast<uint8_t>(std::clamp(value, 0.0F, 255.0F));
}

/// Quake has no modes, but only `alpha`.
Appearance with_alpha(Appearance appearance, const Entity& entity, Game game) {
    const float alpha = game == Game::Quake ? entity.number("alpha") : 0;
    if (alpha > 0 && alpha < 1) {
        appearance.blend = Blend::Alpha;
        appearance.amount = to_byte(255 * alpha);
    }
    return appearance;
}

}  // namespace

Rgba color_in_key(const Entity& entity, std::string_view key) {
    const vec3 color = entity.vector(key);
    return {to_byte(color.r), to_byte(color.g), to_byte(color.b), 255};
}

RenderKeys render_keys_of(const Entity& entity, Game game) {
    const int mode = game == Game::HalfLife ? entity.integer("rendermode") : 0;
    const bool is_known = mode >= 0 && mode <= static_cast<int>(RenderMode::Additive);
    return {.mode = is_known ? static_cast<RenderMode>(mode) : RenderMode::Normal,
            .amount = to_byte(entity.number("renderamt")),
            .effect = to_byte(entity.number("renderfx")),
            .color = color_in_key(entity, "rendercolor")};
}

Appearance brush_appearance(const Entity& entity, Game game) {
    return with_alpha(render_keys_of(entity, game).on_a_brush(), entity, game);
}

Appearance model_appearance(const Entity& entity, Game game) {
    return with_alpha(render_keys_of(entity, game).on_a_model(), entity, game);
}

Appearance sprite_appearance(const Entity& entity, Game game) {
    return with_alpha(render_keys_of(entity, game).on_a_sprite(), entity, game);
}

}  // namespace leafcast
