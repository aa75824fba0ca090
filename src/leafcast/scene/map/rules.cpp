#include "leafcast/scene/map/rules.h"

namespace leafcast {
namespace {

/// The `fog` key: a density, then red, green and blue from 0 to 1. Half of it lies on the sky.
Fog quake_fog(const Entity& worldspawn) {
    const vec4 key = worldspawn.numbers(worldspawn.has("fog") ? "fog" : "_fog");
    Fog fog;
    if (key[0] <= 0) return fog;
    const vec3 color = clamp(vec3(key[1], key[2], key[3]), 0.0F, 1.0F) * 255.0F;
    fog.color = {static_cast<uint8_t>(color.r), static_cast<uint8_t>(color.g),
                 static_cast<uint8_t>(color.b), 255};
    fog.density_squared = key[0] / 64 * key[0] / 64;
    fog.sky_clear = 0.5F;
    return fog;
}

}  // namespace

Rules rules_for(Game game, const Entity& worldspawn) {
    if (game == Game::Quake) {
        return {.overbright_gain = 2,
                .plain_light_scale = 2,
                .alpha_cut = 255 * 2 / 3,
                .water_grid = 32,  // four vertices a wave
                .water_sway = 8.0F / 64,
                .water_frequency = glm::radians(180.0F),
                .fog = quake_fog(worldspawn)};
    }
    const float range = worldspawn.number("MaxRange");
    return {.far_distance = 1.73F * (range > 0 ? range : 4096),
            .overbright_gain = 4.0F / 3,
            .plain_light_scale = 338.0F / 256,
            .alpha_cut = 255 / 4,
            .water_grid = 64,
            .water_sway = 4.0F / 64,
            .water_frequency = 8,
            .wave_height = worldspawn.number("WaveHeight") / 8};
}

}  // namespace leafcast
