// The ways to store one light style of one lightmap. All but Raw and Flat are those of Half-Life's
// Dreamcast port. Nothing here allocates.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "leafcast/geometry/vector.h"

namespace leafcast {

enum class LightCodec : uint8_t {
    Raw,    ///< RGB for each luxel
    Delta,  ///< 16 bits a luxel: RGB555, or with the top bit set, steps from the luxel before
    Rows,   ///< for each row a count, and that many RGB samples spread evenly along it
    Grid,   ///< a byte of columns and rows, each less 2, and RGB samples from corner to corner
    Flat,   ///< one RGB sample
};

inline constexpr uint32_t kLeastGridSide = 2;
inline constexpr uint32_t kMostGridSide = kLeastGridSide + 15;

/// One sample of a lightmap: red, green and blue, each from 0 to 255.
using Luxel = glm::ivec3;

/// The columns and rows of a LightCodec::Grid, from its first byte.
inline glm::uvec2 light_grid_size(uint8_t header) {
    return glm::uvec2(header >> 4, header & 15) + kLeastGridSide;
}

/// How many of `bytes` a lightmap takes; 0 if they are too few, or if one of its rows is empty.
inline size_t coded_light_size(LightCodec codec, std::span<const uint8_t> bytes, glm::uvec2 size) {
    size_t used = 0;
    switch (codec) {
    case LightCodec::Raw: used = size_t{3} * size.x * size.y; break;
    case LightCodec::Delta: used = size_t{2} * size.x * size.y; break;
    case LightCodec::Flat: used = 3; break;
    case LightCodec::Grid:
        if (!bytes.empty())
            used = 1 + 3 * light_grid_size(bytes[0]).x * light_grid_size(bytes[0]).y;
        break;
    case LightCodec::Rows:
        for (uint32_t row = 0; row < size.y; ++row) {
            if (used >= bytes.size() || bytes[used] == 0) return 0;
            used += 1 + size_t{3} * bytes[used];
        }
    }
    return used <= bytes.size() ? used : 0;
}

/// Decodes one word of LightCodec::Delta, given the luxel before it.
inline Luxel after_delta(Luxel before, unsigned word) {
    const auto field = [word](unsigned shift, unsigned mask) {
        return static_cast<int>(word >> shift & mask);
    };
    if (field(15, 1) == 0) return 8 * Luxel(field(10, 31), field(5, 31), field(0, 31));
    // Green and blue share a sign.
    const Luxel signs = 1 - 2 * Luxel(field(14, 1), field(9, 1), field(9, 1));
    return before + signs * Luxel(field(10, 15), field(5, 15), field(0, 15));
}

/// For linear interpolation: where each luxel of a line falls among fewer samples that span it.
class Spread {
public:
    struct Place {
        uint32_t before, after;  ///< the samples on either side
        float part;              ///< the weight of `after`
    };

    Spread(uint32_t samples, uint32_t luxels)
        : last_(samples - 1),
          step_(static_cast<float>(last_) / static_cast<float>(std::max(luxels, 2U) - 1)) {}

    [[nodiscard]] Place at(uint32_t luxel) const {
        const float place = static_cast<float>(static_cast<int>(luxel)) * step_;
        const int whole = static_cast<int>(place);
        const auto before = static_cast<uint32_t>(whole);
        return {before, std::min(before + 1, last_), place - static_cast<float>(whole)};
    }

private:
    uint32_t last_;
    float step_;
};

inline Luxel light_sample(const uint8_t* first, uint32_t index) {
    const uint8_t* rgb = first + size_t{3} * index;
    return {rgb[0], rgb[1], rgb[2]};
}

/// Calls `visit(luxel)` for each luxel of a row, interpolating between the samples that
/// `sample_at(index)` gives. Those are fetched only when the pair changes.
template <class SampleAt, class Visit>
[[gnu::always_inline]] inline void spread_row(const Spread& across, uint32_t luxels,
                                              SampleAt sample_at, Visit& visit) {
    uint32_t held = UINT32_MAX;
    vec3 before(0), rise(0);
    for (uint32_t x = 0; x < luxels; ++x) {
        const Spread::Place place = across.at(x);
        if (place.before != held) {
            held = place.before;
            before = sample_at(held);
            rise = vec3(sample_at(place.after)) - before;
        }
        visit(Luxel(before + rise * place.part + 0.5F));
    }
}

template <class Visit, class IsWanted>
const uint8_t* decode_light_grid(const uint8_t* at, glm::uvec2 size, Visit& visit,
                                 IsWanted is_wanted) {
    const glm::uvec2 grid = light_grid_size(*at++);
    const Spread down(grid.y, size.y), across(grid.x, size.x);
    std::array<vec3, kMostGridSide> line;
    for (uint32_t y = 0; y < size.y; ++y) {
        if (!is_wanted(y)) continue;
        const Spread::Place place = down.at(y);
        for (uint32_t x = 0; x < grid.x; ++x) {
            const vec3 before = light_sample(at, place.before * grid.x + x);
            line[x] =
                before + (vec3(light_sample(at, place.after * grid.x + x)) - before) * place.part;
        }
        spread_row(
            across, size.x, [&](uint32_t i) { return line[i]; }, visit);
    }
    return at + size_t{3} * grid.x * grid.y;
}

/// Calls `visit(luxel)` along each row in turn, or only along `only_row`, and returns where the
/// lightmap's bytes end. They must have been checked by coded_light_size().
template <class Visit>
const uint8_t* decode_light(LightCodec codec, const uint8_t* at, glm::uvec2 size, Visit&& visit,
                            uint32_t only_row = UINT32_MAX) {
    const auto is_wanted = [&](uint32_t y) { return only_row == UINT32_MAX || y == only_row; };
    if (codec == LightCodec::Grid) return decode_light_grid(at, size, visit, is_wanted);
    Luxel luxel(0);
    for (uint32_t y = 0; y < size.y; ++y) {
        const uint32_t wanted = is_wanted(y) ? size.x : 0;
        if (codec == LightCodec::Rows) {
            spread_row(
                Spread(*at, size.x), wanted, [&](uint32_t i) { return light_sample(at + 1, i); },
                visit);
            at += 1 + 3 * *at;
        } else if (codec == LightCodec::Delta) {
            for (uint32_t x = 0; x < size.x; ++x, at += 2) {
                luxel = after_delta(luxel, at[0] | unsigned{at[1]} << 8);
                if (wanted > 0) visit(clamp(luxel, 0, 255));
            }
        } else {
            const uint32_t step = codec == LightCodec::Raw ? 1 : 0;
            for (uint32_t x = 0; x < wanted; ++x) visit(light_sample(at, x * step));
            at += size_t{3} * step * size.x;
        }
    }
    return at + (codec == LightCodec::Flat ? 3 : 0);
}

}  // namespace leafcast
