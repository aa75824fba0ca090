#include "leafcast/runtime/land/daylight.h"

namespace leafcast {
namespace {

struct DayKey {
    float hour;
    Argb direct, ambient, zenith, horizon;
};

/// Closer together at dawn and dusk, when shadows move fastest.
constexpr std::array<DayKey, kDayKeys> kKeys{{{0.0F, 0x384868, 0x38446c, 0x040818, 0x101a34},
                                              {5.0F, 0x000000, 0x484c70, 0x101c40, 0x48405c},
                                              {6.75F, 0xd88848, 0x807c94, 0x4870b0, 0xf4b48c},
                                              {9.0F, 0x9c8c6c, 0x808ca4, 0x4484d8, 0xc0dcf0},
                                              {12.0F, 0x847c68, 0x8894a8, 0x3878d8, 0xb8d8f4},
                                              {15.0F, 0xa08c68, 0x8088a0, 0x407cd0, 0xc8dcec},
                                              {17.25F, 0xe87c38, 0x7c708c, 0x40589c, 0xf89c60},
                                              {19.0F, 0x000000, 0x585478, 0x141c48, 0x54406c}}};

vec3 unit_of(Argb color) {
    const Rgba bytes = rgba_of(color);
    return widened(bytes) * (1.0F / 255);
}

}  // namespace

Daylight Daylight::at(float hour) {
    hour -= 24 * floor_of(hour / 24);
    if (!(hour >= 0 && hour < 24)) hour = 0;
    uint32_t key = kDayKeys - 1;
    while (hour < kKeys[key].hour) --key;
    const DayKey& from = kKeys[key];
    const DayKey& to = kKeys[(key + 1) % kDayKeys];
    const float part = (hour - from.hour) / ((to.hour > 0 ? to.hour : 24) - from.hour);
    const auto between = [&](Argb DayKey::*color) {
        return mix(unit_of(from.*color), unit_of(to.*color), part);
    };
    const auto [height, east] = sine_and_cosine(glm::radians((hour - 6) * 15));
    const vec3 to_sun(east, -0.5F * height, 0.866F * height);
    // The light changes sides at the keys where it has no strength.
    const bool is_day = hour >= kKeys[1].hour && hour < kKeys.back().hour;
    return {hour,
            key,
            part_of(part),
            to_sun,
            is_day ? to_sun : -to_sun,
            between(&DayKey::direct),
            between(&DayKey::ambient),
            between(&DayKey::zenith),
            between(&DayKey::horizon)};
}

Daylight Daylight::at_key(uint32_t key) {
    return at(kKeys[key].hour);
}

}  // namespace leafcast
