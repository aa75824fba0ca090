#include "leafcast/compile/light/light_reader.h"

#include "leafcast/core/limits.h"
#include "leafcast/geometry/transform.h"

namespace leafcast::compiler {

float half_life_floor(float part) {
    return 256 * std::pow(std::clamp(part, 0.0F, 1.0F) * 255 / 256, kHalfLifeExponent);
}

float number_or(const Entity& entity, std::initializer_list<std::string_view> keys,
                float otherwise) {
    for (const std::string_view key : keys) {
        if (entity.has(key)) return entity.number(key);
    }
    return otherwise;
}

vec3 color_of(const Entity& entity, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        const vec3 color = max(entity.vector(key), 0.0F);
        if (color != vec3(0)) return all(lessThanEqual(color, vec3(1))) ? color : color / 255.0F;
    }
    return vec3(1);
}

vec3 intensity_of(std::string_view text) {
    const size_t count = split(text, " \t").size();
    const vec4 numbers = parse_numbers(text);
    if (count < 3) return vec3(numbers.x);
    return count == 3 ? vec3(numbers) : vec3(numbers) * numbers.w / 255.0F;
}

vec3 direction_of(float yaw, float upward_pitch) {
    return Transform::from(vec3(0), {-upward_pitch, yaw, 0}).forward;
}

LightReader::LightReader(const Plan& its_plan) : plan(its_plan) {
    constexpr float kLeastSeen = 3;
    for (uint32_t i = 0; i < plan.textures.size(); ++i) textures[lower_case(plan.textures[i])] = i;
    lights.textures.resize(plan.textures.size());
    lights.least_kept.fill(kLeastSeen);
    lights.settings.rules = plan.rules;
}

uint32_t LightReader::texture_named(std::string_view name) const {
    const auto found = textures.find(lower_case(name));
    return found == textures.end() ? kNone : found->second;
}

std::optional<vec3> LightReader::aim_of(const Entity& entity) const {
    const std::optional<vec3> target = plan.place_of(entity.text("target"));
    if (!target || target == entity.vector("origin")) return std::nullopt;
    return normalize(*target - entity.vector("origin"));
}

void LightReader::add_glow(const Glow& glow) {
    // One that is placed may be dark, to put out those of a list.
    if (glow.texture == kNone || (glow.is_placed == 0 && glow.lamp.color == vec3(0))) return;
    lights.glows.push_back(glow);
    check_limit(lights.glows.size(), limits::kLamps, "texture lights");
}

}  // namespace leafcast::compiler
