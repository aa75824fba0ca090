#include "leafcast/export/gltf/vertex_light.h"

#include "leafcast/runtime/draw/draw_states.h"
#include "leafcast/runtime/draw/lightmap.h"

namespace leafcast::gltf {
namespace {

/// Counts the values of all three channels, in the colours that are not transparent.
struct Histogram {
    static constexpr size_t kBins = 64;

    void add(std::span<const Rgba> colors) {
        for (const Rgba color : colors) {
            for (const uint8_t channel : {color.r, color.g, color.b})
                counts[channel * kBins / 256] += color.a > 0 ? 1 : 0;
        }
    }
    static float middle(size_t bin) { return (static_cast<float>(bin) + 0.5F) / kBins; }

    std::array<float, kBins> counts{};
};

float best_gain(const Histogram& texels, const Histogram& luxels, float most) {
    constexpr int kTries = 8;
    std::pair<double, float> best(HUGE_VAL, 1);
    for (int i = 0; i <= kTries; ++i) {
        const float gain = glm::mix(1.0F, most, static_cast<float>(i) / kTries);
        double loss = 0;
        for (size_t t = 0; t < Histogram::kBins; ++t) {
            for (size_t l = 0; l < Histogram::kBins; ++l) {
                const float light = Histogram::middle(l) * most;
                const float error =
                    std::min(Histogram::middle(t) * gain, 1.0F) * std::min(light / gain, 1.0F) -
                    std::min(Histogram::middle(t) * light, 1.0F);
                loss += std::abs(error) > 1e-3F
                            ? texels.counts[t] * luxels.counts[l] * error * error
                            : 0;
            }
        }
        best = std::min(best, {loss, gain});
    }
    return best.second;
}

vec3 mean_of(const Image& image) {
    // A channel that is all but absent would make the ratio of products noise.
    constexpr float kDarkest = 0.1F;
    glm::dvec4 sum(0);
    for (const Rgba texel : image.pixels)
        sum += texel.a > 0 ? glm::dvec4(texel.r, texel.g, texel.b, 255) : glm::dvec4(0);
    return max(vec3(sum / std::max(sum.w, 1.0)), kDarkest);
}

}  // namespace

std::vector<Rgba> luxels_of(const Frame& frame, uint32_t brush, uint32_t surface) {
    const Surface& record = frame.level->surfaces[surface];
    std::vector<Rgba> luxels(size_t{record.light_width} * record.light_height);
    compose_light(frame, surface, brush, luxels);
    return luxels;
}

Lightmap::Lightmap(const Frame& frame, uint32_t brush, uint32_t surface)
    : size_(frame.level->surfaces[surface].light_width,
            frame.level->surfaces[surface].light_height),
      projection_(frame.level->light_projection(frame.level->surfaces[surface])) {
    for (const Rgba luxel : luxels_of(frame, brush, surface))
        luxels_.push_back(widened(luxel) * (frame.look->gain / 255));
}

vec3 Lightmap::at(vec3 point) const {
    const vec2 place = clamp(projection_.at(point), vec2(0), vec2(size_ - 1));
    const glm::ivec2 low = place;
    const glm::ivec2 high = min(low + 1, size_ - 1);
    const vec2 part = place - vec2(low);
    return mix(mix(luxel(low), luxel({high.x, low.y}), part.x),
               mix(luxel({low.x, high.y}), luxel(high), part.x), part.y);
}

bool passes_for(vec3 truth, vec3 one, vec3 other, float part) {
    // The eye minds a step in the dark more. Squares stand in for the curve of sRGB.
    constexpr float kInTheDark = 2.0F / 255;
    constexpr float kShare = 0.04F;
    return all(lessThanEqual(abs(sqrt(mix(one * one, other * other, part)) - truth),
                             kInTheDark + kShare * truth));
}

std::vector<int> Lightmap::turning_lines(int axis) const {
    constexpr int kLongestRun = 32;
    const auto sample = [&](int along, int across) {
        return luxel(axis == 0 ? glm::ivec2(along, across) : glm::ivec2(across, along));
    };
    const auto spans = [&](int first, int last) {
        for (int across = 0; across < size_[1 - axis]; ++across) {
            for (int i = first + 1; i < last; ++i) {
                if (!passes_for(sample(i, across), sample(first, across), sample(last, across),
                                static_cast<float>(i - first) / static_cast<float>(last - first)))
                    return false;
            }
        }
        return true;
    };
    std::vector<int> lines;
    for (int first = 0, last = 2; last < size_[axis]; ++last) {
        if (last - first > kLongestRun || !spans(first, last)) lines.push_back(first = last - 1);
    }
    return lines;
}

vec3 Exposure::color_for(vec3 light) const {
    return linear(mean * light) / linear(mean * gain);
}

std::vector<Exposure> exposures_of(const Frame& frame, const Materials& materials) {
    std::map<uint32_t, Histogram> light;
    for (uint32_t brush = 0; brush < frame.brushes.size(); ++brush) {
        const Range surfaces = frame.level->brush_models[frame.brushes[brush].model].surfaces;
        for (uint32_t i = surfaces.first; frame.brushes[brush].visible && i < surfaces.end(); ++i) {
            const DrawState draw_state = batch_of(frame, brush, 255, i).draw_state;
            if (draw_state.lit && draw_state.texture != kNone)
                light[draw_state.texture].add(luxels_of(frame, brush, i));
        }
    }
    for (const DecalPiece& piece : frame.level->decals) {
        if (frame.level->surfaces[piece.surface].lit)
            light[piece.texture].add(luxels_of(frame, piece.brush, piece.surface));
    }
    std::vector<Exposure> exposures(frame.level->textures.size());
    for (const auto& [texture, luxels] : light) {
        const Image image = materials.image_of(texture);
        Histogram texels;
        texels.add(image.pixels);
        exposures[texture] = {best_gain(texels, luxels, frame.look->gain), mean_of(image)};
    }
    return exposures;
}

}  // namespace leafcast::gltf
