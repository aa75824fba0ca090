#include "leafcast/cook/dreamcast/light_encoder.h"

#include <numeric>

#include "leafcast/base/four_floats.h"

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
    explicit GridFit(int bound) : slack_(static_cast<float>(bound)) {}

    void take(const Lightmap& map) {
        size_ = map.size;
        luxels_.resize(map.rgb.size() / 3);
        for (size_t i = 0; i < luxels_.size(); ++i) {
            const vec3 color = luxel_of(map, i);
            luxels_[i].color = FourFloats{color.r, color.g, color.b, 0};
        }
    }

    /// Fits by least squares, and says whether solve() has a chance: no fit's worst error is below
    /// the best fit's typical one, and few come near it.
    bool comes_near(glm::uvec2 grid) {
        constexpr int kLeastSquaresSteps = 4;
        lay_out(grid);
        for (int step = 0; step < kLeastSquaresSteps; ++step) relax(step == 0 ? 1.0F : 1.5F);
        FourFloats sum{};
        for (const Tapped& luxel : luxels_) {
            const FourFloats error = error_at(luxel);
            sum += error * error;
        }
        return greatest_in(sum) / static_cast<float>(luxels_.size()) <=
               0.6F * slack_ * slack_ + 0.1F;
    }

    /// Appends the samples, if it found any. Rounding may yet take them past the bound.
    bool solve(glm::uvec2 grid, Buffer& out) {
        constexpr int kSweeps = 24;
        if (!comes_near(grid)) return false;
        for (int sweep = 0; sweep < kSweeps; ++sweep) {
            if (mend(std::max(slack_ - 0.5F, 0.0F)) > std::max(slack_, 0.25F)) continue;
            for (const Sample& sample : samples_) {
                for (int i = 0; i < 3; ++i)
                    out.push_back(static_cast<uint8_t>(std::lround(sample.color[i])));
            }
            return true;
        }
        return false;
    }

private:
    /// A luxel, and the four samples round it.
    struct Tapped {
        FourFloats color, weights;
        std::array<uint32_t, 4> samples;
    };
    struct Sample {
        FourFloats color;
        FourFloats errors;  ///< summed round it; the last lane sums their weights
    };

    static float greatest_in(FourFloats color) {
        return std::max(std::max(color[0], color[1]), color[2]);
    }

    void lay_out(glm::uvec2 grid) {
        samples_.assign(size_t{grid.x} * grid.y, Sample{});
        const Spread across(grid.x, size_.x);
        const Spread down(grid.y, size_.y);
        for (uint32_t x = 0; x < size_.x; ++x) {
            const Spread::Place u = across.at(x);
            for (uint32_t y = 0; y < size_.y; ++y) {
                const Spread::Place v = down.at(y);
                Tapped& luxel = luxels_[size_t{y} * size_.x + x];
                luxel.samples = {v.before * grid.x + u.before, v.before * grid.x + u.after,
                                 v.after * grid.x + u.before, v.after * grid.x + u.after};
                luxel.weights = FourFloats{1 - u.part, u.part, 1 - u.part, u.part} *
                                FourFloats{1 - v.part, 1 - v.part, v.part, v.part};
            }
        }
    }

    [[nodiscard]] FourFloats error_at(const Tapped& luxel) const {
        FourFloats error = luxel.color;
        for (size_t i = 0; i < 4; ++i) error -= samples_[luxel.samples[i]].color * luxel.weights[i];
        return error;
    }

    /// Moves each sample by the mean error round it: a step toward least squares.
    void relax(float pace) {
        for (const Tapped& luxel : luxels_) {
            const FourFloats error = error_at(luxel) + FourFloats{0, 0, 0, 1};
            for (size_t i = 0; i < 4; ++i)
                samples_[luxel.samples[i]].errors += error * luxel.weights[i];
        }
        for (Sample& sample : samples_) {
            const FourFloats move =
                sample.errors * FourFloats{1, 1, 1, 0} * (pace / std::max(sample.errors[3], 1e-6F));
            sample.color = held_within(sample.color + move, 0, 255);
            sample.errors = FourFloats{};
        }
    }

    /// Pulls the surface to within `slack` of each luxel in turn, by the least move of its samples.
    /// Returns the worst error that it met.
    float mend(float slack) {
        constexpr float kOvershoot = 1.5F;  // it settles sooner
        float worst = 0;
        for (const Tapped& luxel : luxels_) {
            const FourFloats error = error_at(luxel);
            const float size = greatest_in(greater_of(error, -error));
            worst = std::max(worst, size);
            if (size <= slack) continue;
            const FourFloats squares = luxel.weights * luxel.weights;
            const FourFloats move =
                (error - held_within(error, -slack, slack)) *
                (kOvershoot / ((squares[0] + squares[1]) + (squares[2] + squares[3])));
            for (size_t i = 0; i < 4; ++i) {
                FourFloats& color = samples_[luxel.samples[i]].color;
                color = held_within(color + move * luxel.weights[i], 0, 255);
            }
        }
        return worst;
    }

    float slack_;
    glm::uvec2 size_{0};
    std::vector<Tapped> luxels_;
    std::vector<Sample> samples_;
};

/// Finds the least count from `least` to `most` for which `holds`, by bisection. It must then hold
/// for every greater count.
template <class Holds>
uint32_t least_count(uint32_t least, uint32_t most, Holds holds) {
    while (least < most) {
        const uint32_t middle = (least + most) / 2;
        holds(middle) ? most = middle : least = middle + 1;
    }
    return least;
}

/// The fewest samples that each of the lightmap's rows needs by itself.
std::optional<CodedLight> as_rows(const Lightmap& map, int bound, size_t most_bytes) {
    constexpr uint32_t kMostSamples = 255;
    constexpr uint32_t kMostTried = 32;
    const uint32_t width = map.size.x;
    CodedLight all{LightCodec::Rows, {}};
    GridFit fit(bound);
    for (size_t y = 0; y < map.size.y; ++y) {
        const Lightmap line{{width, 1}, map.rgb.subspan(3 * y * width, size_t{3} * width)};
        CodedLight row{LightCodec::Rows, {}};
        fit.take(line);
        bool fits = false;
        for (uint32_t count = 1; !fits && count < std::min(width, kMostTried); ++count) {
            // Each row after it takes four bytes at least.
            if (all.bytes.size() + 1 + size_t{3} * count + 4 * (map.size.y - 1 - y) > most_bytes)
                return std::nullopt;
            row.bytes = {static_cast<uint8_t>(count)};
            fits = fit.solve({count, 1}, row.bytes) && keeps_bound(line, row, bound);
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
    GridFit fit(bound);
    fit.take(map);
    // What is too coarse one way, even with all the samples that there can be the other way, is not
    // tried.
    glm::uvec2 least(kLeastGridSide);
    if (constexpr uint32_t kFewGrids = 36; most.x * most.y > kFewGrids) {
        least.x = least_count(least.x, most.x, [&](uint32_t count) {
            return fit.comes_near({count, most.y});
        });
        least.y = least_count(least.y, most.y, [&](uint32_t count) {
            return fit.comes_near({most.x, count});
        });
    }
    std::vector<uint8_t> headers(256);
    std::iota(headers.begin(), headers.end(), 0);
    std::erase_if(headers, [&](uint8_t each) {
        return any(greaterThan(light_grid_size(each), most)) ||
               any(lessThan(light_grid_size(each), least));
    });
    const auto bytes_of = [](uint8_t header) {
        return 1 + 3 * light_grid_size(header).x * light_grid_size(header).y;
    };
    std::ranges::stable_sort(headers, {}, bytes_of);
    for (const uint8_t header : headers) {
        if (bytes_of(header) > most_bytes) break;
        CodedLight coded{LightCodec::Grid, {header}};
        if (fit.solve(light_grid_size(header), coded.bytes) && keeps_bound(map, coded, bound)) {
            return coded;
        }
    }
    return std::nullopt;
}

/// Encodes each luxel as the 16-bit word, absolute or a step from the last, that comes nearest to
/// it.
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
