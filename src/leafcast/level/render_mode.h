#pragma once

#include "leafcast/level/kinds.h"

namespace leafcast {

/// The values of Half-Life's `rendermode` key, in order.
enum class RenderMode : uint8_t { Normal, Color, Texture, Glow, Solid, Additive };

/// The values of `renderfx` that change a model in any mode.
inline constexpr uint8_t kDistort = 15, kHologram = 16, kGlowShell = 19;

/// An entity's `rendermode`, `renderamt`, `renderfx` and `rendercolor`.
struct RenderKeys {
    RenderMode mode = RenderMode::Normal;
    uint8_t amount = 0;
    uint8_t effect = 0;
    Padding<1> padding{};
    Rgba color = kBlack;

    /// These three give what the keys mean on each kind of thing, since the game treats them
    /// differently.
    [[nodiscard]] Appearance on_a_brush() const {
        using enum Blend;
        Appearance appearance = with({Opaque, Tint, Alpha, Alpha, Masked, Additive});
        appearance.lit = !is_translucent(appearance.blend);
        appearance.tint = color;
        return appearance;
    }

    [[nodiscard]] Appearance on_a_model() const {
        using enum Blend;
        Appearance appearance = with({Opaque, Alpha, Alpha, Alpha, Alpha, Additive});
        // A whole one needs no sorting.
        if (mode == RenderMode::Solid && amount == 255 && effect == 0) appearance.blend = Masked;
        appearance.lit = appearance.blend != Additive;
        if (effect == kDistort || effect == kHologram || effect == kGlowShell) {
            appearance.effect = effect;
            appearance.amount = amount;
            appearance.tint = color;
        }
        return appearance;
    }

    [[nodiscard]] Appearance on_a_sprite() const {
        using enum Blend;
        Appearance appearance = with({Masked, Alpha, Alpha, AlphaAdditive, Alpha, AlphaAdditive});
        appearance.glow = mode == RenderMode::Glow;
        appearance.lit =
            (mode == RenderMode::Normal || mode == RenderMode::Texture) && amount > 127;
        if (color != kBlack) appearance.tint = color;
        return appearance;
    }

private:
    [[nodiscard]] Appearance with(const std::array<Blend, 6>& blends) const {
        if (mode == RenderMode::Normal) return {.blend = blends[0]};
        return {.blend = blends[static_cast<size_t>(mode)], .amount = amount, .effect = effect};
    }
};

}  // namespace leafcast
