#include "leafcast/compile/palette.h"

#include <algorithm>
#include <numeric>

#include "leafcast/geometry/vector.h"

namespace leafcast::compiler {
namespace {

struct ColorBox {
    std::span<uint32_t> pixels;
    uint8_t Rgba::*widest = &Rgba::r;
    int width = 0;

    ColorBox(std::span<uint32_t> its_pixels, std::span<const Rgba> colors) : pixels(its_pixels) {
        for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
            const auto [low, high] = std::ranges::minmax(
                pixels, {}, [&](uint32_t pixel) { return colors[pixel].*channel; });
            const int spread = colors[high].*channel - colors[low].*channel;
            if (spread > width) widest = channel;
            width = std::max(width, spread);
        }
    }
};

}  // namespace

PalettedImage paletted(std::span<const Rgba> pixels, size_t most) {
    std::vector<uint32_t> order(pixels.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<ColorBox> boxes{{order, pixels}};
    while (boxes.size() < most) {
        ColorBox& box = *std::ranges::max_element(boxes, {}, &ColorBox::width);
        if (box.width == 0) break;
        const auto value = [&, channel = box.widest](uint32_t pixel) {
            return pixels[pixel].*channel;
        };
        const int middle = value(std::ranges::min(box.pixels, {}, value)) + box.width / 2;
        const std::span<uint32_t> all = box.pixels;
        const auto upper = std::partition(all.begin(), all.end(),
                                          [&](uint32_t pixel) { return value(pixel) <= middle; });
        box = {{all.begin(), upper}, pixels};
        boxes.emplace_back(std::span(upper, all.end()), pixels);
    }
    PalettedImage image{Buffer(pixels.size()), {}};
    for (const ColorBox& box : boxes) {
        glm::u64vec3 sum(box.pixels.size() / 2);
        for (const uint32_t pixel : box.pixels) {
            sum += glm::u64vec3(pixels[pixel].r, pixels[pixel].g, pixels[pixel].b);
            image.indices[pixel] = static_cast<uint8_t>(image.palette.size());
        }
        const glm::u8vec3 mean = sum / uint64_t{box.pixels.size()};
        image.palette.push_back({mean.r, mean.g, mean.b, 255});
    }
    return image;
}

}  // namespace leafcast::compiler
