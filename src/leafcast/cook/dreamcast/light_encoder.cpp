#include "leafcast/cook/dreamcast/light_encoder.h"

#include <numeric>

namespace leafcast::dreamcast {
namespace {

Luxel luxel_of(const Lightmap& map, size_t index) {
    return {map.rgb[3 * index], map.rgb[3 * index + 1], map.rgb[3 * index + 2]};
}

template <class Vector>
auto largest_of(Vector vector) {
    return std::max({vector.x, vector.y, vector.z});
}

bool keeps_bound(const Lightmap& map, const CodedLight& coded, int bound) {
    LightTally tally;
    tally.add(map, coded);
    return tally.worst_error <= bound;
}

/// Finds samples, on a grid of a given size, whose bilinear surface passes near every luxel.
class GridFit {
public:
    GridFit(const Lightmap& map, glm::uvec2 grid) : map_(map), samples_(size_t{grid.x} * grid.y) {
        const Spread across(grid.x, map.size.x);
        const Spread down(grid.y, map.size.y);
        taps_.reserve(map.rgb.size() / 3);
        for (uint32_t y = 0; y < map.size.y; ++y) {
            const Spread::Place v = down.at(y);
            for (uint32_t x = 0; x < map.size.x; ++x) {
                const Spread::Place u = across.at(x);
                taps_.push_back({{v.before * grid.x + u.before, v.before * grid.x + u.after,
                                  v.after * grid.x + u.before, v.after * grid.x + u.after},
                                 {(1 - u.part) * (1 - v.part), u.part * (1 - v.part),
                                  (1 - u.part) * v.part, u.part * v.part}});
            }
        }
    }

    /// Appends the samples, if it found any. Rounding may yet take them past the bound.
    bool solve(int bound, Buffer& out) {
        constexpr int kLeastSquaresSteps = 4;
        constexpr int kSweeps = 24;
        const auto slack = static_cast<float>(bound);
        for (int step = 0; step < kLeastSquaresSteps; ++step) relax(step == 0 ? 1.0F : 1.5F);
        // No fit's worst error is below the best fit's typical one, and few come near it.
        if (largest_of(mean_square_error()) > 0.6F * slack * slack + 0.1F) return false;
        for (int sweep = 0; sweep < kSweeps; ++sweep) {
            if (mend(std::max(slack - 0.5F, 0.0F)) > std::max(slack, 0.25F)) continue;
            for (const vec3 sample : samples_) {
                for (int i = 0; i < 3; ++i)
                    out.push_back(static_cast<uint8_t>(std::lround(sample[i])));
            }
            return true;
        }
        return false;
    }

private:
    struct Taps {
        glm::uvec4 samples;
        vec4 weights;
    };

    [[nodiscard]] vec3 error_at(size_t luxel) const {
        vec3 error = luxel_of(map_, luxel);
        for (int i = 0; i < 4; ++i)
            error -= samples_[taps_[luxel].samples[i]] * taps_[luxel].weights[i];
        return error;
    }

    [[nodiscard]] vec3 mean_square_error() const {
        vec3 sum(0);
        for (size_t luxel = 0; luxel < taps_.size(); ++luxel) {
            const vec3 error = error_at(luxel);
            sum += error * error;
        }
        return sum / static_cast<float>(taps_.size());
    }

    /// Moves each sample by the mean error round it: a step toward least squares.
    void relax(float pace) {
        std::vector<vec4> sums(samples_.size(), vec4(0));
        for (size_t luxel = 0; luxel < taps_.size(); ++luxel) {
            const vec4 error(error_at(luxel), 1);
            for (int i = 0; i < 4; ++i)
                sums[taps_[luxel].samples[i]] += error * taps_[luxel].weights[i];
        }
        for (size_t i = 0; i < samples_.size(); ++i) {
            samples_[i] = clamp(samples_[i] + vec3(sums[i]) * (pace / std::max(sums[i].w, 1e-6F)),
                                0.0F, 255.0F);
        }
    }

    /// Pulls the surface to within `slack` of each luxel in turn, by the least move of its samples.
    /// Returns the worst error that it met.
    float mend(float slack) {
        constexpr float kOvershoot = 1.5F;  // it settles sooner
        float worst = 0;
        for (size_t luxel = 0; luxel < taps_.size(); ++luxel) {
            const vec3 error = error_at(luxel);
            worst = std::max(worst, largest_of(abs(error)));
            const vec3 excess = error - clamp(error, -slack, slack);
            if (excess == vec3(0)) continue;
            const auto& [samples, weights] = taps_[luxel];
            const vec3 move = excess * (kOvershoot / dot(weights, weights));
            for (int i = 0; i < 4; ++i)
                samples_[samples[i]] =
                    clamp(samples_[samples[i]] + move * weights[i], 0.0F, 255.0F);
        }
        return worst;
    }

    const Lightmap& map_;
    std::vector<vec3> samples_;
    std::vector<Taps> taps_;
};

/// The fewest samples that each of the lightmap's rows needs by itself.
std::optional<CodedLight> as_rows(const Lightmap& map, int bound, size_t most_bytes) {
    constexpr uint32_t kMostSamples = 255;
    constexpr uint32_t kMostTried = 32;
    const uint32_t width = map.size.x;
    CodedLight all{LightCodec::Rows, {}};
    for (size_t y = 0; y < map.size.y; ++y) {
        const Lightmap line{{width, 1}, map.rgb.subspan(3 * y * width, size_t{3} * width)};
        CodedLight row{LightCodec::Rows, {}};
        bool fits = false;
        for (uint32_t count = 1; !fits && count < std::min(width, kMostTried); ++count) {
            row.bytes = {static_cast<uint8_t>(count)};
            fits =
                GridFit(line, {count, 1}).solve(bound, row.bytes) && keeps_bound(line, row, bound);
        }
        if (!fits) {
            if (width > kMostSamples) return std::nullopt;
            row.bytes = {static_cast<uint8_t>(width)};
            std::ranges::copy(line.rgb, std::back_inserter(row.bytes));
        }
        std::ranges::copy(row.bytes, std::back_inserter(all.bytes));
        if (all.bytes.size() > most_bytes) return std::nullopt;
    }
    return all;
}

std::optional<CodedLight> as_grid(const Lightmap& map, int bound, size_t most_bytes) {
    const glm::uvec2 most = clamp(map.size, kLeastGridSide, kMostGridSide);
    std::vector<uint8_t> headers(256);
    std::iota(headers.begin(), headers.end(), 0);
    std::erase_if(headers,
                  [&](uint8_t each) { return any(greaterThan(light_grid_size(each), most)); });
    const auto bytes_of = [](uint8_t header) {
        return 1 + 3 * light_grid_size(header).x * light_grid_size(header).y;
    };
    std::ranges::stable_sort(headers, {}, bytes_of);
    for (const uint8_t header : headers) {
        if (bytes_of(header) > most_bytes) break;
        CodedLight coded{LightCodec::Grid, {header}};
        if (GridFit(map, light_grid_size(header)).solve(bound, coded.bytes) &&
            keeps_bound(map, coded, bound)) {
            return coded;
        }
    }
    return std::nullopt;
}

/// Each luxel is the nearest of what one word can say.
CodedLight as_deltas(const Lightmap& map) {
    CodedLight coded{LightCodec::Delta, {}};
    Luxel last(0);
    for (size_t i = 0; i < map.rgb.size() / 3; ++i) {
        const Luxel wanted = luxel_of(map, i);
        const auto error_of = [&](unsigned word) {
            return largest_of(abs(after_delta(last, word) - wanted));
        };
        const glm::uvec3 whole = min((wanted + 4) / 8, 31);
        unsigned best = whole.r << 10 | whole.g << 5 | whole.b;
        for (unsigned falls = 0; falls < 2 && i > 0; ++falls) {
            const bool red_falls = wanted.r < last.r;
            const Luxel signs = 1 - 2 * Luxel(red_falls, falls, falls);
            const glm::uvec3 step = clamp((wanted - last) * signs, 0, 15);
            const unsigned word = 0x8000U | (red_falls ? 0x4000U : 0U) | step.r << 10 | falls << 9 |
                                  step.g << 5 | step.b;
            if (error_of(word) < error_of(best)) best = word;
        }
        last = after_delta(last, best);
        coded.bytes.push_back(static_cast<uint8_t>(best));
        coded.bytes.push_back(static_cast<uint8_t>(best >> 8));
    }
    return coded;
}

CodedLight as_flat(const Lightmap& map) {
    Luxel least(255);
    Luxel most(0);
    for (size_t i = 0; i < map.rgb.size() / 3; ++i) {
        least = min(least, luxel_of(map, i));
        most = max(most, luxel_of(map, i));
    }
    const glm::vec<3, uint8_t> middle = (least + most + 1) / 2;
    return {LightCodec::Flat, {middle.r, middle.g, middle.b}};
}

std::optional<CodedLight> encode_within(const Lightmap& map, LightCodec codec, int bound,
                                        size_t most_bytes) {
    if (codec == LightCodec::Rows) return as_rows(map, bound, most_bytes);
    if (codec == LightCodec::Grid) return as_grid(map, bound, most_bytes);
    const CodedLight coded = codec == LightCodec::Delta ? as_deltas(map)
                             : codec == LightCodec::Flat
                                 ? as_flat(map)
                                 : CodedLight{codec, {map.rgb.begin(), map.rgb.end()}};
    if (coded.bytes.size() > most_bytes || !keeps_bound(map, coded, bound)) return std::nullopt;
    return coded;
}

}  // namespace

void LightTally::add(const Lightmap& map, const CodedLight& coded) {
    raw_bytes += map.rgb.size();
    coded_bytes += coded.bytes.size();
    size_t index = 0;
    decode_light(coded.codec, coded.bytes.data(), map.size, [&](Luxel luxel) {
        const Luxel error = abs(luxel - luxel_of(map, index++));
        summed_error += static_cast<uint64_t>(error.r + error.g + error.b);
        worst_error = std::max(worst_error, largest_of(error));
    });
}

std::optional<CodedLight> encode_light(const Lightmap& map, LightCodec codec, int bound) {
    return encode_within(map, codec, bound, SIZE_MAX);
}

CodedLight encode_light(const Lightmap& map, int bound) {
    // The eye goes by ratios, and would see the seams between dark faces.
    constexpr int kFloor = 48;
    constexpr int kBright = 192;
    bound = bound * std::min(kFloor + std::ranges::max(map.rgb), kBright) / kBright;
    CodedLight best{LightCodec::Raw, {map.rgb.begin(), map.rgb.end()}};
    for (const LightCodec codec :
         {LightCodec::Flat, LightCodec::Delta, LightCodec::Grid, LightCodec::Rows}) {
        if (auto coded = encode_within(map, codec, bound, best.bytes.size() - 1))
            best = std::move(*coded);
    }
    return best;
}

}  // namespace leafcast::dreamcast
