// Colours as 16-bit lanes, and the bilinear fetch.
#if defined(LEAFCAST_SOFT_COLOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_COLOR_INL_H
#undef LEAFCAST_SOFT_COLOR_INL_H
#else
#define LEAFCAST_SOFT_COLOR_INL_H
#endif

#include "leafcast/render/soft/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

/// A pixel to each 32 bits of both: red and blue in one, green and alpha in the other.
struct Color {
    Shorts rb, ga;
};

HWY_INLINE Color unpack(Words pixels) {
    return {as_shorts(hn::And(pixels, words(0x00ff00ff))),
            as_shorts(hn::ShiftRight<8>(hn::BitCast(kUShort, pixels)))};
}

/// Of channels from 0 to 255.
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

/// Channel by channel, over 32768.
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

/// From floats between -1 and 1, exclusive.
HWY_INLINE Shorts weight_from(Floats fraction) {
    // Adding 1.5 * 2^8 leaves the 32768ths in the mantissa's low bits.
    return both_halves<0>(as_shorts(hn::Add(fraction, floats(384))));
}

/// The four texels round each lane's sample.
struct Quad {
    Color upper_left, lower_left, upper_right, lower_right;

    [[nodiscard]] HWY_INLINE Color filtered(Shorts rightward, Shorts downward) const {
        return mix(mix(upper_left, upper_right, rightward), mix(lower_left, lower_right, rightward),
                   downward);
    }
};

/// `offsets` has a word of `pairs` for each lane.
HWY_INLINE Quad fetch_quad(const uint32_t* pairs, const uint32_t* offsets) {
    const auto every_fourth = [&](size_t first) HWY_ATTR {
        return load_quads(kWord, [&](size_t quad) { return pairs + offsets[first + 4 * quad]; });
    };
    const Words a = every_fourth(0);
    const Words b = every_fourth(1);
    const Words c = every_fourth(2);
    const Words d = every_fourth(3);
    // A 4x4 transpose within each 16 bytes.
    constexpr hn::Repartition<uint64_t, WordTag> kWide;
    const auto left_ab = hn::BitCast(kWide, hn::InterleaveLower(kWord, a, b));
    const auto left_cd = hn::BitCast(kWide, hn::InterleaveLower(kWord, c, d));
    const auto right_ab = hn::BitCast(kWide, hn::InterleaveUpper(kWord, a, b));
    const auto right_cd = hn::BitCast(kWide, hn::InterleaveUpper(kWord, c, d));
    return {unpack(as_words(hn::InterleaveLower(kWide, left_ab, left_cd))),
            unpack(as_words(hn::InterleaveUpper(kWide, left_ab, left_cd))),
            unpack(as_words(hn::InterleaveLower(kWide, right_ab, right_cd))),
            unpack(as_words(hn::InterleaveUpper(kWide, right_ab, right_cd)))};
}

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
