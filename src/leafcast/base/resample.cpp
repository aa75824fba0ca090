#include "leafcast/base/resample.h"

#include <algorithm>
#include <cmath>

#include "leafcast/geometry/vector.h"

namespace leafcast {
namespace {

/// Catmull and Rom's: sharper than a tent, which would blur once here and again on the screen.
float cubic_weight(float distance) {
    const float x = std::abs(distance);
    return x < 1 ? (1.5F * x - 2.5F) * x * x + 1 : x < 2 ? ((2.5F - 0.5F * x) * x - 4) * x + 2 : 0;
}

/// Its rows at another length, as the columns of the result.
Image stretched_and_turned(const Image& image, uint32_t length, bool repeats) {
    Image turned(image.height, length);
    const auto width = static_cast<int>(image.width);
    const float step = static_cast<float>(width) / static_cast<float>(length);
    const float reach = std::max(step, 1.0F);
    std::vector<std::pair<size_t, float>> taps;
    for (size_t x = 0; x < length; ++x) {
        const float centre = (static_cast<float>(x) + 0.5F) * step - 0.5F;
        taps.clear();
        float total = 0;
        for (auto i = static_cast<int>(std::ceil(centre - 2 * reach));
             static_cast<float>(i) < centre + 2 * reach; ++i) {
            const float weight = cubic_weight((static_cast<float>(i) - centre) / reach);
            if (weight == 0) continue;
            taps.emplace_back(repeats ? (i % width + width) % width : std::clamp(i, 0, width - 1),
                              weight);
            total += weight;
        }
        for (size_t row = 0; row < image.height; ++row) {
            vec4 sum(0);
            for (const auto& [column, weight] : taps) {
                const Rgba pixel = image.at(column, row);
                sum += vec4(pixel.r, pixel.g, pixel.b, pixel.a) * weight;
            }
            const glm::vec<4, uint8_t> mean = clamp(sum / total + 0.5F, 0.0F, 255.0F);
            turned.at(row, x) = {mean.r, mean.g, mean.b, mean.a};
        }
    }
    return turned;
}

}  // namespace

Image resampled(const Image& image, uint32_t width, uint32_t height, bool repeats) {
    if (image.width == width && image.height == height) return image;
    return stretched_and_turned(stretched_and_turned(image, width, repeats), height, repeats);
}

}  // namespace leafcast
