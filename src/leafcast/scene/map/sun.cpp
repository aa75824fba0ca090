#include "leafcast/scene/map/sun.h"

#include <algorithm>

namespace leafcast {
namespace {

/// A positive `pitch` points up.
Sun sun_from(const Entity& light, float pitch) {
    const size_t count = split(light.text("_light"), " ").size();
    const vec4 numbers = max(light.numbers("_light"), 0.0F);
    const vec3 color = count == 1 ? vec3(numbers.x) : vec3(numbers);
    return {
        .present = true,
        .direction = Transform::from(vec3(0), {-pitch, light.angles().y, 0}).forward,
        .color = floor(264.0F * pow(floor(color * (count >= 4 ? numbers.w : 255) / 255.0F) / 114.0F,
                                    vec3(0.6F))),
        .grid_color = color * (count >= 4 ? numbers.w / 200 : 1)};
}

}  // namespace

Sun sun_of(const Scene& scene) {
    const auto found = std::ranges::find(scene.entities, "light_environment", &Entity::class_name);
    if (found == scene.entities.end() || scene.game != Game::HalfLife) return {};
    return sun_from(*found, found->has("pitch") ? found->number("pitch") : found->angles().x);
}

std::optional<Sun> model_sun_of(const Scene& scene) {
    const auto found = std::ranges::find(scene.entities.rbegin(), scene.entities.rend(),
                                         "light_environment", &Entity::class_name);
    if (found == scene.entities.rend() || scene.game != Game::HalfLife) return std::nullopt;
    float pitch = 0;
    for (const auto& [key, value] : found->keys) {
        const float first = parse_numbers(value).x;
        if (same_name(key, "pitch") || same_name(key, "angles")) pitch = first;
        if (same_name(key, "angle") && first < 0) pitch = found->angles().x;
    }
    return sun_from(*found, pitch);
}

}  // namespace leafcast
