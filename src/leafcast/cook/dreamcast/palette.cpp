#include "leafcast/cook/dreamcast/palette.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace leafcast::dreamcast {
namespace {

vec3 point_of(Rgba color) {
    return {color.r, color.g, color.b};
}

Rgba color_of(vec3 point) {
    const glm::u8vec3 bytes(point + 0.5F);
    return unpacked(packed({bytes.r, bytes.g, bytes.b, 255}, ChipPixel::Rgb565), ChipPixel::Rgb565);
}

}  // namespace

ChipPalette::ChipPalette(std::span<const Rgba> texels) {
    constexpr size_t kSamples = 2048;
    constexpr int kRounds = 12;
    std::vector<Rgba> samples;
    // An odd stride falls on every place in a twiddled block.
    for (size_t i = 0; i < texels.size(); i += texels.size() / kSamples | 1)
        samples.push_back(texels[i]);
    const auto miss = [&](Rgba sample) {
        const vec3 error = point_of(sample) - colors_[nearest(sample)];
        return dot(error, error);
    };
    // Each starts at the sample that those before it serve worst.
    colors_.fill(point_of(samples[0]));
    for (vec3& own : std::span(colors_).subspan(1))
        own = point_of(std::ranges::max(samples, {}, miss));
    for (int round = 0; round < kRounds; ++round) {
        std::array<vec4, kChipPaletteColors> sums{};
        for (const Rgba sample : samples) sums[nearest(sample)] += vec4(point_of(sample), 1);
        for (uint32_t i = 0; i < kChipPaletteColors; ++i) {
            if (sums[i].w > 0) colors_[i] = vec3(sums[i]) / sums[i].w;
        }
    }
    for (vec3& own : colors_) own = point_of(color_of(own));
}

Rgba ChipPalette::color(uint32_t index) const {
    return color_of(colors_[index]);
}

uint8_t ChipPalette::nearest(Rgba color) const {
    // Each squared distance has its entry's number in its low bits, so that one minimum finds both
    // with no branch.
    static_assert(kChipPaletteColors <= 16);
    const vec3 point = point_of(color);
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < kChipPaletteColors; ++i) {
        const float miss = dot(colors_[i] - point, colors_[i] - point);
        least = std::min(least, (std::bit_cast<uint32_t>(miss) & ~15U) | i);
    }
    return static_cast<uint8_t>(least & 15U);
}

}  // namespace leafcast::dreamcast
