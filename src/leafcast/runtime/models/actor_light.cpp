#include "leafcast/runtime/models/actor_light.h"

#include <algorithm>

#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

constexpr float kLift = 8;  // so that an origin on the floor is above it

/// Which way one of LightSource::spots lies from the origin.
vec2 corner_of(size_t spot) {
    return spot == 0 ? vec2(0) : vec2(spot % 2 == 0 ? 1 : -1, spot <= 2 ? -1 : 1);
}

LightSource::Spot spot_on(const Level& level, vec3 from, vec3 to, uint32_t brush_model) {
    const SurfaceHit hit = first_surface(level, from, to, brush_model);
    LightSource::Spot spot{hit.surface, {}};
    if (hit.surface == kNone || !level.surfaces[hit.surface].lit) return spot;
    const Surface& floor = level.surfaces[hit.surface];
    const uint32_t luxel = nearest_luxel(level, floor, mix(from, to, hit.fraction));
    for (size_t style = 0; style < styles_of(level, floor).size(); ++style) {
        const glm::vec<3, uint8_t> value = stored_luxel(level, floor, style, luxel);
        spot.stored[style] = {value.r, value.g, value.b, 255};
    }
    return spot;
}

bool is_black(const Level& level, const LightSource::Spot& spot) {
    return spot.surface == kNone ||
           (level.surfaces[spot.surface].lit && std::ranges::all_of(spot.stored, [](Rgba each) {
                return (each.r | each.g | each.b) == 0;
            }));
}

/// On the world, straight through any entity; or if that is black, on the first solid one that is
/// not.
LightSource::Spot first_lit(const Frame& frame, vec3 from, vec3 to) {
    const Level& level = *frame.level;
    LightSource::Spot spot = spot_on(level, from, to, kWorld);
    if (!is_black(level, spot)) return spot;
    for_each_brush_along(level, frame.brushes, from, to, [&](uint32_t index, vec3 start, vec3 end) {
        const BrushEntity& brush = frame.brushes[index];
        if (index != kWorld && brush.visible && brush.blocks && brush.owns_model &&
            is_black(level, spot))
            spot = spot_on(level, start, end, brush.model);
    });
    return spot;
}

LightSource::Spot floor_under(const Frame& frame, vec3 from) {
    constexpr float kReach = 2048;
    const vec3 to = from - vec3(0, 0, kReach);
    const LightSource::Spot spot = first_lit(frame, from, to);
    const bool tries_again =
        frame.level->settings->game == Game::HalfLife && is_black(*frame.level, spot);
    return tries_again ? first_lit(frame, to, from) : spot;
}

void find_source(const Frame& frame, vec3 origin, LightSource& source) {
    constexpr float kCornerReach = 16;
    if (source.known && source.origin == origin) return;
    const Level& level = *frame.level;
    const Sun& sun = level.sun_on_models();
    const vec3 from = origin + vec3(0, 0, kLift);
    source.known = true;
    source.origin = origin;
    source.sunlit =
        sun.color != vec3(0) && (level.nodes.empty() || reaches_sky(level, from, -sun.direction));
    for (size_t i = 0; i < source.spots.size(); ++i) {
        source.spots[i] = floor_under(frame, from + vec3(corner_of(i) * kCornerReach, 0));
    }
}

vec3 color_of(const Frame& frame, const LightSource::Spot& spot) {
    const Level& level = *frame.level;
    if (level.light.empty()) return vec3(255);
    if (spot.surface == kNone) return vec3(0);
    const Surface& surface = level.surfaces[spot.surface];
    if (!surface.lit) return vec3(255);
    Luxel sum(0);
    const Rgba* stored = spot.stored.data();
    for (const uint8_t style : styles_of(level, surface)) {
        sum += Luxel(stored->r, stored->g, stored->b) * int{(*frame.styles)[style]};
        ++stored;
    }
    return min(sum >> 8, 255);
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

ActorLight light_of(const Daylight& daylight) {
    // A shade reaches its most at a slant, and the land's only when it faces the light.
    constexpr float kDirectShare = 0.75F;
    const vec3 sum = daylight.ambient + daylight.direct * kDirectShare;
    const float strength = std::min(brightest(sum), 1.0F);
    const float ambient = std::min(0.75F * brightest(daylight.ambient), strength);
    return {sum / brightest(sum), 255 * ambient, 254 * (strength - ambient), -daylight.to_light};
}

}  // namespace

ActorLight light_at(const Frame& frame, vec3 origin, LightSource& source) {
    if (has_sky_dome(*frame.level)) return light_of(frame.daylight);
    find_source(frame, origin, source);
    const LevelSettings& settings = *frame.level->settings;
    const bool quake = settings.game == Game::Quake;
    const Sun& sun = frame.level->sun_on_models();
    vec3 color = source.sunlit ? sun.color : color_of(frame, source.spots[0]);
    vec3 travel =
        (source.sunlit ? sun.direction : direction_over_floor(frame, source)) * brightest(color);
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

vec3 floor_light_at(const Frame& frame, vec3 origin, LightSource& source) {
    find_source(frame, origin, source);
    const vec3 color = color_of(frame, source.spots[0]);
    return {frame.look->shade(color.r), frame.look->shade(color.g), frame.look->shade(color.b)};
}

}  // namespace leafcast
