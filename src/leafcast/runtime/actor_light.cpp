#include "leafcast/runtime/actor_light.h"

#include <algorithm>

#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

constexpr float kLift = 8;  // so that an origin on the floor is above it

vec2 corner_of(size_t spot) {
    return spot == 0 ? vec2(0) : vec2(spot % 2 == 0 ? 1 : -1, spot <= 2 ? -1 : 1);
}

/// On the world or on a lit entity.
LightSource::Spot floor_under(const Frame& frame, vec3 from) {
    constexpr float kReach = 2048;
    const Level& level = *frame.level;
    const vec3 to = from - vec3(0, 0, kReach);
    LightSource::Spot spot{kNone, 0};
    float nearest = 1;
    for_each_brush_along(level, frame.brushes, from, to, [&](uint32_t index, vec3 start, vec3 end) {
        const Brush& brush = frame.brushes[index];
        if (!brush.visible || is_translucent(brush.appearance.blend) || !brush.owns_model) return;
        const SurfaceHit hit = first_surface(level, start, end, brush.model);
        if (hit.surface == kNone || hit.fraction >= nearest) return;
        nearest = hit.fraction;
        spot = {hit.surface,
                nearest_luxel(level, level.surfaces[hit.surface], mix(start, end, nearest))};
    });
    return spot;
}

void find_source(const Frame& frame, vec3 origin, LightSource& source) {
    constexpr float kCornerReach = 16;
    if (source.known && source.origin == origin) return;
    const Level& level = *frame.level;
    const Sun& sun = level.settings->sun;
    const vec3 from = origin + vec3(0, 0, kLift);
    source.known = true;
    source.origin = origin;
    // The game takes a sun this dim for none.
    constexpr float kDimmestSun = 16;
    source.sunlit = dot(sun.color, vec3(1)) >= kDimmestSun &&
                    (level.nodes.empty() || reaches_sky(level, from, -sun.direction));
    for (size_t i = 0; i < source.spots.size(); ++i) {
        source.spots[i] = floor_under(frame, from + vec3(corner_of(i) * kCornerReach, 0));
    }
}

vec3 color_of(const Frame& frame, LightSource::Spot spot) {
    const Level& level = *frame.level;
    if (level.light.empty()) return vec3(255);
    if (spot.surface == kNone) return vec3(0);
    const Surface& surface = level.surfaces[spot.surface];
    return surface.lit
               ? vec3(min(styled_sum(level, surface, spot.luxel, *frame.styles) >> 8U, 255U))
               : vec3(255);
}

float brightest(vec3 color) {
    return std::max({color.r, color.g, color.b});
}

/// Away from the brighter corners, and down.
vec3 direction_over_floor(const Frame& frame, const LightSource& source) {
    vec2 slope(0);
    for (size_t i = 1; i < source.spots.size(); ++i) {
        slope -= corner_of(i) * dot(color_of(frame, source.spots[i]), vec3(1.0F / 768));
    }
    return normalize(vec3(slope, -1));
}

}  // namespace

ActorLight light_at(const Frame& frame, vec3 origin, LightSource& source) {
    find_source(frame, origin, source);
    const LevelSettings& settings = *frame.level->settings;
    const bool quake = settings.game == Game::Quake;
    vec3 color = source.sunlit ? settings.sun.color : color_of(frame, source.spots[0]);
    vec3 travel = (source.sunlit ? settings.sun.direction : direction_over_floor(frame, source)) *
                  brightest(color);
    for (const PointLight& light : frame.lights) {
        const vec3 away = origin - light.origin;
        const float added = light.radius - length(away);
        if (added <= 0) continue;
        color += light.color * added;
        travel += away * (added / std::max(length(away), 1.0F));
    }

    ActorLight light;
    const float strength = brightest(color);
    if (strength > 0) light.tint = color / strength;
    if (quake) {
        // From a fixed direction, and held to a mean of 96.
        light.direct = strength * std::min(288 / std::max(dot(color, vec3(1)), 1.0F), 1.0F);
        light.direction = normalize(vec3(-1, 0, -1));
        return light;
    }
    light.ambient = std::min(0.1F * strength, 128.0F);
    light.direct = std::min(0.9F * strength, 255 - light.ambient);
    if (dot(travel, travel) > 0) light.direction = normalize(travel);
    return light;
}

float shade_of(const Frame& frame, const ActorLight& light, const vec3* normal) {
    const float facing = normal ? -dot(*normal, light.direction) : 0;
    if (frame.level->settings->game == Game::Quake) {
        const float shade =
            (1 + facing * (facing < 0 ? 13.0F / 44 : 1)) * light.direct * (255.0F / 200);
        return std::min(frame.look->shade(shade) * frame.look->gain, 2.0F);
    }
    // Light wraps round to about 120 degrees from its source.
    constexpr float kWrap = 0.4953F;
    const float share = normal ? 1 - std::max(0.0F, (kWrap - facing) / (1 + kWrap)) : 0.8F;
    return frame.look->shade(light.ambient + light.direct * share);
}

vec3 floor_light_at(const Frame& frame, vec3 origin, LightSource& source) {
    find_source(frame, origin, source);
    const vec3 color = color_of(frame, source.spots[0]);
    return {frame.look->shade(color.r), frame.look->shade(color.g), frame.look->shade(color.b)};
}

}  // namespace leafcast
