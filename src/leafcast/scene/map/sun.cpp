#include "leafcast/scene/map/sun.h"

#include <algorithm>

namespace leafcast {

Sun sun_of(const Scene& scene) {
    const auto found = std::ranges::find(scene.entities, "light_environment", &Entity::class_name);
    if (found == scene.entities.end() || scene.game != Game::HalfLife) return {};
    const Entity& light = *found;
    const size_t count = split(light.text("_light"), " ").size();
    const vec4 numbers = max(light.numbers("_light"), 0.0F);
    const vec3 color = count == 1 ? vec3(numbers.x) : vec3(numbers);
    const float pitch = light.has("pitch") ? light.number("pitch") : light.angles().x;
    return {
        .present = true,
        .direction = Transform::from(vec3(0), {-pitch, light.angles().y, 0}).forward,
        .color = floor(264.0F * pow(floor(color * (count >= 4 ? numbers.w : 255) / 255.0F) / 114.0F,
                                    vec3(0.6F))),
        .grid_color = color * (count >= 4 ? numbers.w / 200 : 1)};
}

}  // namespace leafcast
