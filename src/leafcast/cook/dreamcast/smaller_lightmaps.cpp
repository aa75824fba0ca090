#include "leafcast/cook/dreamcast/smaller_lightmaps.h"

#include "leafcast/base/bytes.h"
#include "leafcast/render/pvr/pvr_renderer.h"

namespace leafcast::dreamcast {
namespace {

using glm::ivec2;

/// With the row and the column that the atlas adds.
int luxels_taken(ivec2 size) {
    return (size.x + 1) * (size.y + 1);
}

}  // namespace

/// A lightmap at half its resolution. It has the luxels whose places in the mapping are even, so
/// that neighbouring faces still agree.
struct SmallerLightmaps::Half {
    uint32_t surface;
    ivec2 origin, size;
    std::vector<uint8_t> light;
    int saved = 0;
    double loss = 0;  ///< squared, for each luxel that is saved
};

SmallerLightmaps::SmallerLightmaps(const Level& level, uint64_t room)
    : whole_(level),
      surfaces_(level.surfaces.begin(), level.surfaces.end()),
      mappings_(level.mappings.begin(), level.mappings.end()),
      light_(level.light.begin(), level.light.end()) {
    for (;;) {
        const uint64_t bytes = pvr::Renderer::light_bytes(this->level());
        // Pages are not quite full, so it takes at least a sixteenth at a time.
        if (bytes <= room || !halve_some(std::max(bytes - room, bytes / 16) / 2)) return;
    }
}

Level SmallerLightmaps::level() const {
    Level level = whole_;
    level.surfaces = surfaces_;
    level.mappings = mappings_;
    level.light = light_;
    return level;
}

uint32_t SmallerLightmaps::count() const {
    uint32_t count = 0;
    for (size_t i = 0; i < surfaces_.size(); ++i)
        count += surfaces_[i].mapping != whole_.surfaces[i].mapping ? 1U : 0U;
    return count;
}

SmallerLightmaps::Half SmallerLightmaps::half_of(uint32_t surface) const {
    const Level own = level();
    const Surface& record = surfaces_[surface];
    const ivec2 origin(record.light_origin[0], record.light_origin[1]);
    const ivec2 size = size_of_light(record);
    Half half{surface, origin >> 1, ((origin + size) >> 1) - (origin >> 1) + 1, {}};
    half.saved = luxels_taken(size) - luxels_taken(half.size);
    const std::span<const uint8_t> styles = styles_of(own, record);
    half.light.push_back(static_cast<uint8_t>(styles.size()));
    std::ranges::copy(styles, std::back_inserter(half.light));
    for (size_t style = 0; style < styles.size(); ++style) {
        const auto luxel_at = [&](ivec2 place) {
            const ivec2 inside = clamp(place - origin, ivec2(0), size - 1);
            return vec3(
                raw_luxel(own, record, style, static_cast<uint32_t>(inside.y * size.x + inside.x)));
        };
        for (int i = 0; i < half.size.x * half.size.y; ++i) {
            const ivec2 middle = 2 * (half.origin + ivec2(i % half.size.x, i / half.size.x));
            vec3 mean(0);
            for (int near = 0; near < 9; ++near) {
                const ivec2 step = ivec2(near % 3, near / 3) - 1;
                mean += luxel_at(middle + step) /
                        static_cast<float>(4 << (std::abs(step.x) + std::abs(step.y)));
            }
            const vec3 miss = mean - luxel_at(middle);
            half.loss += dot(miss, miss) / static_cast<double>(std::max(half.saved, 1));
            for (int channel = 0; channel < 3; ++channel)
                half.light.push_back(static_cast<uint8_t>(std::lround(mean[channel])));
        }
    }
    return half;
}

bool SmallerLightmaps::halve_some(uint64_t luxels) {
    constexpr size_t kMostMappings = 1U << 22;  // as a Surface numbers them
    std::vector<Half> halves;
    for (uint32_t surface = 0; surface < whole_.surface_count(); ++surface) {
        if (!surfaces_[surface].lit ||
            surfaces_[surface].light_width * surfaces_[surface].light_height == 0)
            continue;
        if (Half half = half_of(surface); half.saved > 0) halves.push_back(std::move(half));
    }
    std::ranges::stable_sort(halves, {}, &Half::loss);
    uint64_t saved = 0;
    for (const Half& half : halves) {
        if (saved >= luxels || mappings_.size() == kMostMappings) break;
        saved += static_cast<uint64_t>(half.saved);
        Surface& surface = surfaces_[half.surface];
        halved_mappings_.resize(mappings_.size(), kNone);
        uint32_t& mapping = halved_mappings_[surface.mapping];
        if (mapping == kNone) {
            mapping = size_of(mappings_);
            Projection& light = mappings_.emplace_back(Mapping(mappings_[surface.mapping])).light;
            light = {light.u / 2.0F, light.v / 2.0F};
        }
        surface.mapping = mapping % kMostMappings;
        surface.light_width = static_cast<uint32_t>(half.size.x) % 1024;
        surface.light_height = static_cast<uint32_t>(half.size.y) % 1024;
        surface.light_origin = {static_cast<int16_t>(half.origin.x),
                                static_cast<int16_t>(half.origin.y)};
        surface.light_offset = size_of(light_);
        std::ranges::copy(half.light, std::back_inserter(light_));
    }
    return saved > 0;
}

}  // namespace leafcast::dreamcast
