#include "leafcast/runtime/draw/lightmap.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

namespace leafcast {
namespace {

constexpr uint32_t kLastIndex = 1023;  // of LookTables::light

/// A dynamic light as one surface sees it. At a luxel it adds its radius, less its height over the
/// surface, less the way along the surface from the point beneath it.
struct Splash {
    vec2 centre;  ///< in luxels
    float reach;  ///< in units
    vec3 color;
};

/// The lights that touch a surface.
class Splashes {
public:
    Splashes(const Frame& frame, const Surface& surface, const BrushEntity& brush) {
        // Copies of one model have one lightmap between them.
        if (frame.lights.empty() || !brush.owns_model) return;
        const Plane plane = frame.level->plane_of(surface);
        const Projection luxels = frame.level->light_projection(surface);
        const float volume = dot(cross(vec3(luxels.u), vec3(luxels.v)), plane.normal);
        if (std::abs(volume) < 1e-12F) return;
        step_s_ = cross(vec3(luxels.v), plane.normal) / volume;
        step_t_ = cross(plane.normal, vec3(luxels.u)) / volume;
        const vec2 last = vec2(surface.light_width, surface.light_height) - 1.0F;
        const vec2 luxels_a_unit(length(vec3(luxels.u)), length(vec3(luxels.v)));

        for (const PointLight& light : frame.lights) {
            const vec3 origin = brush.placement.to_model(light.origin);
            const float height = plane.height_of(origin);
            if (height < 0 || height >= light.radius) continue;
            const Splash splash{luxels.at(origin - plane.normal * height), light.radius - height,
                                light.color};
            const vec2 outside = abs(splash.centre - clamp(splash.centre, vec2(0), last));
            if (all(lessThan(outside, luxels_a_unit * splash.reach))) splashes_[count_++] = splash;
        }
    }

    [[nodiscard]] std::span<const Splash> list() const {
        return std::span(splashes_).first(count_);
    }

    /// On the scale of luxels.
    [[nodiscard]] vec3 at(vec2 luxel) const {
        vec3 sum(0);
        for (const Splash& splash : list()) {
            const vec2 away = luxel - splash.centre;
            sum += splash.color *
                   std::max(splash.reach - length(step_s_ * away.x + step_t_ * away.y), 0.0F);
        }
        return clamp(sum, 0.0F, 255.0F);
    }

private:
    std::array<Splash, kPointLights> splashes_;
    size_t count_ = 0;
    vec3 step_s_{0}, step_t_{0};  ///< from one luxel to the next
};

}  // namespace

uint64_t light_key(const Frame& frame, uint32_t surface, uint32_t brush) {
    const Surface& record = frame.level->surfaces[surface];
    uint64_t key = 0;
    for (const uint8_t style : styles_of(*frame.level, record))
        key = key << 16 | (*frame.styles)[style];
    if (frame.lights.empty()) return key;

    const Splashes splashes(frame, record, frame.brushes[brush]);
    if (splashes.list().empty()) return key;
    for (const Splash& splash : splashes.list()) {
        for (const uint32_t word :
             std::bit_cast<std::array<uint32_t, sizeof(Splash) / 4>>(splash)) {
            key = (std::rotl(key, 29) ^ word) * 0x9e3779b97f4a7c15U;
        }
    }
    // No style reaches bit 15, so this is not the key of styles alone.
    return (key | 0x8000U) & ~uint64_t{1};
}

namespace {

/// Coded styles come one after another, so the luxels hold their sums meanwhile: 10 bits to a
/// channel, red highest.
class Sums {
public:
    explicit Sums(std::span<Rgba> luxels) : luxels_(luxels.data()) {}

    [[nodiscard]] glm::uvec3 at(uint32_t luxel) const {
        uint32_t word = 0;
        std::memcpy(&word, std::assume_aligned<4>(luxels_ + luxel), 4);
        return {word >> 20, word >> 10 & kLastIndex, word & kLastIndex};
    }

    void set(uint32_t luxel, glm::uvec3 sum) const {
        if ((sum.r | sum.g | sum.b) > kLastIndex) [[unlikely]]
            sum = min(sum, kLastIndex);
        const uint32_t word = sum.r << 20 | sum.g << 10 | sum.b;
        std::memcpy(std::assume_aligned<4>(luxels_ + luxel), &word, 4);
    }

private:
    Rgba* luxels_;
};

/// `scale` takes a sample to its index, in 16384ths.
[[gnu::noinline]] const uint8_t* add_coded_style(const uint8_t* at, glm::uvec2 size, uint32_t scale,
                                                 Sums sums) {
    uint32_t luxel = 0;
    return decode_light(
        static_cast<LightCodec>(*at), at + 1,
        size, [&](Luxel value) __attribute__((always_inline)) {
            sums.set(luxel, sums.at(luxel) + (glm::uvec3(value) * scale >> 14U));
            ++luxel;
        });
}

}  // namespace

uint32_t compose_exact_light(const Frame& frame, uint32_t surface, uint32_t brush,
                             std::span<Rgba> luxels) {
    const Level& level = *frame.level;
    const Surface& record = level.surfaces[surface];
    const LookTables& tables = *frame.look;
    const Splashes splashes(frame, record, frame.brushes[brush]);
    const std::span<const uint8_t> styles = styles_of(level, record);
    const glm::uvec2 size = size_of_light(record);
    const uint32_t count = size.x * size.y;
    const auto index_of = [&](glm::uvec3 sum) { return sum * tables.light_scale >> 14U; };
    const auto splash_at = [&](uint32_t x, uint32_t y) {
        return glm::uvec3(glm::ivec3(256.0F * splashes.at(glm::ivec2(x, y))));
    };
    // A field at a time, or the SH-4 would call memcpy().
    const auto show = [light = tables.light.data()](glm::uvec3 index, Rgba& luxel) {
        luxel.r = light[index.r];
        luxel.g = light[index.g];
        luxel.b = light[index.b];
        luxel.a = 255;
    };
    const bool is_splashed = !splashes.list().empty();

    if (!level.is_for_console()) {
        for (uint32_t i = 0; i < count; ++i) {
            glm::uvec3 sum = is_splashed ? splash_at(i % size.x, i / size.x) : glm::uvec3(0);
            for (size_t style = 0; style < styles.size(); ++style)
                sum +=
                    raw_luxel(level, record, style, i) * uint32_t{(*frame.styles)[styles[style]]};
            show(min(index_of(sum), kLastIndex), luxels[i]);
        }
    } else {
        const Sums sums(luxels);
        for (uint32_t y = 0, i = 0; y < size.y; ++y) {
            for (uint32_t x = 0; x < size.x; ++x)
                sums.set(i++, is_splashed ? index_of(splash_at(x, y)) : glm::uvec3(0));
        }
        const uint8_t* at = styles.data() + styles.size();
        for (const uint8_t style : styles)
            at = add_coded_style(at, size, (*frame.styles)[style] * tables.light_scale, sums);
        for (uint32_t i = 0; i < count; ++i) show(sums.at(i), luxels[i]);
    }
    return count * static_cast<uint32_t>(styles.size() + splashes.list().size() + 2);
}

void compose_light(const Frame& frame, uint32_t surface, uint32_t brush, std::span<Rgba> luxels) {
    compose_exact_light(frame, surface, brush, luxels);
    if (!frame.level->is_for_console()) return;
    const glm::uvec2 size = size_of_light(frame.level->surfaces[surface]);
    luxels = luxels.first(size_t{size.x} * size.y);
    const Exposure exposure(luxels, frame.look->gain);
    for (Rgba& luxel : luxels) luxel = exposure.shown(exposure.stored(luxel));
}

Exposure::Exposure(std::span<const Rgba> luxels, float gain) {
    uint8_t brightest = 1;
    for (const Rgba& luxel : luxels)
        brightest = std::max(std::max(brightest, luxel.r), std::max(luxel.g, luxel.b));
    const auto level = static_cast<int>(static_cast<float>(brightest) * gain / 2 + 0.999F);
    level_ = static_cast<uint8_t>(std::clamp(level, 1, 255));
    white_ = std::max(2 * static_cast<float>(level_) / gain, static_cast<float>(brightest));
    five_bits_ = static_cast<uint32_t>(static_cast<int>(31 * 65536 / white_));
    six_bits_ = static_cast<uint32_t>(static_cast<int>(63 * 65536 / white_));
}

Rgba Exposure::shown(uint16_t stored) const {
    const Rgba wide = unpacked(stored, ChipPixel::Rgb565);
    const glm::vec<3, uint8_t> luxel =
        min(vec3(wide.r, wide.g, wide.b) * (white_ / 255) + 0.5F, 255.0F);
    return {luxel.r, luxel.g, luxel.b, 255};
}

}  // namespace leafcast
