// Colours as 16-bit lanes, and the bilinear fetch.
#if defined(LEAFCAST_SOFT_COLOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_COLOR_INL_H
#undef LEAFCAST_SOFT_COLOR_INL_H
#else
#define LEAFCAST_SOFT_COLOR_INL_H
#endif

#include "leafcast/render/soft/bytes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

/// A pixel to each 32 bits of both: red and blue in one, green and alpha in the other.
struct Color {
    Shorts rb, ga;
};

HWY_INLINE Color unpack(Words pixels) {
    return {as_shorts(hn::And(pixels, words(0x00ff00ff))),
            unsigned_shift_right<8>(as_shorts(pixels))};
}

/// The channels must be from 0 to 255.
HWY_INLINE Words pack(Color color) {
    return as_words(hn::Or(color.rb, hn::ShiftLeft<8>(color.ga)));
}

HWY_INLINE Color operator+(Color a, Color b) {
    return {hn::Add(a.rb, b.rb), hn::Add(a.ga, b.ga)};
}
HWY_INLINE Color operator-(Color a, Color b) {
    return {hn::Sub(a.rb, b.rb), hn::Sub(a.ga, b.ga)};
}

template <int kBits>
HWY_INLINE Color shifted_up(Color color) {
    return {hn::ShiftLeft<kBits>(color.rb), hn::ShiftLeft<kBits>(color.ga)};
}

HWY_INLINE Color at_most_white(Color color) {
    return {hn::Min(color.rb, shorts(255)), hn::Min(color.ga, shorts(255))};
}

/// A weight is a fraction of 32768, the same in both halves of a pixel's lane.
HWY_INLINE Color scaled(Color color, Shorts weight) {
    return {hn::MulFixedPoint15(color.rb, weight), hn::MulFixedPoint15(color.ga, weight)};
}

/// Multiplies channel by channel, and divides by 32768.
HWY_INLINE Color product(Color a, Color b) {
    return {hn::MulFixedPoint15(a.rb, b.rb), hn::MulFixedPoint15(a.ga, b.ga)};
}

HWY_INLINE Color mix(Color from, Color to, Shorts weight) {
    return from + scaled(to - from, weight);
}

/// Copies the low or the high 16 bits of each pixel's lane to both.
template <uint32_t kHalf>
HWY_INLINE Shorts both_halves(Shorts pairs) {
    constexpr uint32_t kFirst = 0x01000100 + 0x02020202 * kHalf;
    alignas(16) static constexpr uint32_t kBytes[] = {kFirst, kFirst + 0x04040404,
                                                      kFirst + 0x08080808, kFirst + 0x0c0c0c0c};
    return as_shorts(hn::TableLookupBytes(as_words(pairs), hn::LoadDup128(kWord, kBytes)));
}

/// Adding this to a float between -1 and 1, exclusive, leaves its 32768ths in the low bits.
inline constexpr float kWeightBias = 1.5F * 256;

HWY_INLINE Shorts weight_from(Floats fraction) {
    return both_halves<0>(as_shorts(hn::Add(fraction, floats(kWeightBias))));
}

/// Puts one weight in each half of a lane.
HWY_INLINE Words weights_from(Floats low, Floats high) {
    return halves_of(hn::Add(low, floats(kWeightBias)), hn::Add(high, floats(kWeightBias)));
}

/// What the weights of a texel and the one below it add up to: the most that a signed byte holds.
inline constexpr int kPairWeight = 127;

HWY_INLINE Shorts pair_weights(int upper, int lower) {
    return shorts((upper & 255) | lower * 256);
}

/// Makes the two weights from the share of the lower texel, in 32768ths.
HWY_INLINE Shorts pair_weights(Shorts downward) {
    return hn::Add(hn::Mul(hn::ShiftRight<8>(downward), shorts(255)), shorts(kPairWeight));
}

/// A Color whose lanes each hold two bytes: a texel's, and that of the one below it.
struct Pairs {
    Shorts rb, ga;

    [[nodiscard]] HWY_INLINE Color weighted(Shorts weights) const {
        return {weighted_sums(rb, weights), weighted_sums(ga, weights)};
    }
};

/// The four texels round each lane's sample.
struct Cell {
    Pairs left, right;

    /// `weights` are rightward, with downward in the high half. The result is kPairWeight times too
    /// great.
    [[nodiscard]] HWY_INLINE Color filtered(Words weights) const {
        const Shorts down = pair_weights(both_halves<1>(as_shorts(weights)));
        return mix(left.weighted(down), right.weighted(down), both_halves<0>(as_shorts(weights)));
    }
};

/// `offsets` has a word of `pairs` for each lane.
HWY_INLINE Cell fetch_cell(const uint32_t* pairs, const uint32_t* offsets) {
    const auto every_fourth = [&](size_t first) HWY_ATTR {
        return load_quads(kWord, [&](size_t quad) { return pairs + offsets[first + 4 * quad]; });
    };
    const auto cell =
        transposed(every_fourth(0), every_fourth(1), every_fourth(2), every_fourth(3));
    return {{as_shorts(cell[0]), as_shorts(cell[1])}, {as_shorts(cell[2]), as_shorts(cell[3])}};
}

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
