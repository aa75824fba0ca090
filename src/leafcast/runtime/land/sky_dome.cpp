#include "leafcast/runtime/land/sky_dome.h"

namespace leafcast {
namespace {

constexpr uint32_t kSpokes = 16;
/// The sine of each ring's height, and how much of the zenith's colour it has.
constexpr std::array<std::array<float, 2>, 5> kRings{
    {{0, 0}, {0.07F, 0.12F}, {0.22F, 0.55F}, {0.55F, 0.88F}, {1, 1}}};
constexpr uint32_t kDiscCorners = 14;
constexpr uint32_t kStars = 96;
constexpr uint32_t kSkyPoints = kSpokes * kRings.size() + kDiscCorners + size_t{3} * kStars;

vec3 way_at(float radians, float height) {
    const auto [sine, cosine] = sine_and_cosine(radians);
    return {vec2(cosine, sine) * std::sqrt(1 - height * height), height};
}

}  // namespace

SkyDome::SkyDome(const Level& level, Arena& arena)
    : points_(arena, has_sky_dome(level) ? kSkyPoints : 0),
      corners_(arena, has_sky_dome(level) ? 6 * kSkyPoints : 0) {}

void SkyDome::add_triangle(uint32_t a, uint32_t b, uint32_t c) {
    for (const uint32_t corner : {a, b, c}) corners_.add(static_cast<uint16_t>(corner));
}

void SkyDome::add_dome(const Daylight& daylight) {
    for (uint32_t ring = 0; ring < kRings.size(); ++ring) {
        const auto [height, blue] = kRings[ring];
        for (uint32_t spoke = 0; spoke < kSpokes; ++spoke) {
            const vec3 way =
                way_at(glm::radians(360.0F / kSpokes) * static_cast<float>(static_cast<int>(spoke)),
                       height);
            const float sunward = std::max(dot(way, daylight.to_light), 0.0F);
            // None at the horizon, which must be the fog's colour all round.
            const float glow = ring == 0 ? 0 : 0.3F * sunward * sunward * sunward * sunward;
            const uint32_t at = points_.add(
                {way, vec2(0),
                 argb_of(mix(daylight.horizon, daylight.zenith, blue) + daylight.direct * glow)});
            if (ring == 0) continue;
            const uint32_t next = at - spoke + (spoke + 1) % kSpokes;
            add_triangle(at - kSpokes, next - kSpokes, at);
            if (height < 1) add_triangle(at, next - kSpokes, next);
        }
    }
}

void SkyDome::add_disc(vec3 toward, float size, uint32_t corners, vec3 color, float nearness) {
    const vec3 across = normalize(cross(toward, vec3(0, 0, 1))) * size;
    const vec3 up = cross(across, toward);
    const uint32_t first = points_.size();
    const float step = glm::radians(360.0F) / static_cast<float>(static_cast<int>(corners));
    const Argb packed = argb_of(color);
    for (uint32_t i = 0; i < corners; ++i) {
        const auto [sine, cosine] = sine_and_cosine(step * static_cast<float>(static_cast<int>(i)));
        vec3 way = toward + across * sine + up * cosine;
        way.z = std::max(way.z, 0.0F);  // it sets behind the horizon
        points_.add({way * nearness, vec2(0), packed});
        if (i >= 2) add_triangle(first, first + i - 1, first + i);
    }
}

LandFrame SkyDome::paint(const Frame& frame, float radius) {
    constexpr float kGoldenAngle = 2.39996F;
    const Daylight& daylight = frame.daylight;
    points_.clear();
    corners_.clear();
    add_dome(daylight);
    const bool is_day = daylight.to_sun.z > -0.06F;
    add_disc(is_day ? daylight.to_sun : -daylight.to_sun, is_day ? 0.05F : 0.035F, kDiscCorners,
             is_day ? mix(vec3(1, 0.85F, 0.55F), vec3(1, 1, 0.9F), std::abs(daylight.to_sun.z))
                    : vec3(0.85F, 0.9F, 1),
             0.8F);
    const float starlight = std::min(-4 * daylight.to_sun.z - 0.3F, 1.0F);
    for (int star = 0; starlight > 0 && star < static_cast<int>(kStars); ++star) {
        const auto number = static_cast<float>(star);
        const float spread = number / kStars;
        const vec3 way = way_at(kGoldenAngle * number * number, 0.2F + 0.75F * spread * spread);
        if (dot(way, frame.view.eye.forward) > 0)
            add_disc(way, 0.005F, 3, mix(daylight.zenith, vec3(0.9F), starlight), 0.9F);
    }
    for (LandPoint& point : points_.used())
        point.position = frame.view.eye.origin + point.position * radius;
    mesh_ = {{.texture = frame.level->land.settings.plain_texture,
              .shaded = true,
              .colored = true,
              .is_clear = true},
             {0, points_.size()},
             {0, corners_.size()},
             true,
             true};
    return {frame.level, 0, {&mesh_, 1}, {}, points_.used(), corners_.used()};
}

}  // namespace leafcast
