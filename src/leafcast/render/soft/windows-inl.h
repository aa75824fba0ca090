// The quick way to a block's texels, where a vector holds sixteen of them.
//
// Most blocks lie within a window of four texels by four, and change little in depth. Then a few
// wide loads fetch the window, each pixel finds its place in it by two multiplications, and
// shuffles do the rest.
#if defined(LEAFCAST_SOFT_WINDOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_WINDOWS_INL_H
#undef LEAFCAST_SOFT_WINDOWS_INL_H
#else
#define LEAFCAST_SOFT_WINDOWS_INL_H
#endif

#include "leafcast/render/soft/chunk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

class Windows {
public:
    static constexpr bool kExist = kLanes == kBlockPixels;

    HWY_INLINE explicit Windows(const Shading& shading) : shading_(shading) {}

    /// For a vector of blocks, each of which takes that mip alone if it `may`. Returns a bit for
    /// each that has a window.
    HWY_INLINE uint32_t plan(const Centres& at, const Local& u, const Local& v, Words mip,
                             hn::Mask<FloatTag> may) {
        const Texels& texture = *shading_.texture;
        const auto of_mip = [&](const std::array<uint32_t, kMostMips>& table) HWY_ATTR {
            return hn::TableLookupLanes(hn::LoadU(kWord, table.data()),
                                        hn::IndicesFromVec(kWord, mip));
        };
        const bool blends = shading_.filter == Filter::Bilinear;
        auto fits = hn::And(may, is_nearly_even(shading_.q, at, blends));
        struct Axis {
            Ints first, corner, dx, dy;
        };
        const auto along = [&](const Local& place, Words texels) HWY_ATTR {
            constexpr float kRounding = 1.0F / 256;
            const Floats size = hn::ConvertTo(kFloat, hn::BitCast(kInt, texels));
            const Floats repeat =
                texture.clamped ? place.value : hn::Sub(place.value, hn::Floor(place.value));
            const Floats centre = hn::MulAdd(repeat, size, floats(blends ? -0.5F : 0));
            const Floats dx = hn::Mul(place.dx, size);
            const Floats dy = hn::Mul(place.dy, size);
            const Floats reach =
                hn::MulAdd(hn::Add(hn::Abs(dx), hn::Abs(dy)), floats(1.5F), floats(kRounding));
            const Floats first = hn::Floor(hn::Sub(centre, reach));
            const Floats within = hn::Sub(centre, first);
            fits =
                hn::And(hn::And(fits, hn::Lt(hn::Add(within, reach), floats(blends ? 3 : 4))),
                        hn::And(hn::Ge(first, floats(0)), hn::Le(hn::Add(first, floats(4)), size)));
            // As in weight_from(), the sum leaves the fraction's bits at the bottom.
            const auto fixed = [](Floats value) HWY_ATTR {
                return hn::BitCast(kInt,
                                   hn::Add(value, floats(1.5F * (1 << (23 - kFractionBits)))));
            };
            return Axis{hn::ConvertTo(kInt, first),
                        fixed(hn::NegMulAdd(floats(1.5F), hn::Add(dx, dy), within)), fixed(dx),
                        fixed(dy)};
        };
        const Words sizes = of_mip(texture.mip_sizes);
        const Words width = hn::And(sizes, words(0xffff));
        const Axis x = along(u, width);
        const Axis y = along(v, hn::ShiftRight<16>(sizes));
        const auto store = [&](Ints low, Ints high, PerBlock<uint32_t>& to) HWY_ATTR {
            hn::Store(as_words(hn::OddEven(as_shorts(hn::ShiftLeft<16>(high)), as_shorts(low))),
                      kWord, to.values + at.block);
        };
        store(x.corner, y.corner, corners_);
        store(x.dx, y.dx, dx_);
        store(x.dy, y.dy, dy_);
        const Words row = blends ? hn::Add(width, words(1)) : width;
        const Words texel = hn::Add(hn::Mul(as_words(y.first), row), as_words(x.first));
        hn::Store(hn::Add(of_mip(texture.mip_starts), blends ? hn::Add(texel, texel) : texel),
                  kWord, firsts_.values + at.block);
        hn::Store(row, kWord, rows_.values + at.block);
        return bits_of(kFloat, fits, 0);
    }

    HWY_INLINE Words nearest(const uint32_t* layer, size_t block) const {
        const uint32_t* first = layer + firsts_[block];
        const size_t row = rows_[block];
        return pick(load_quads(kWord, [&](size_t y) { return first + y * row; }),
                    texel_of(places_in(block)));
    }

    HWY_INLINE Color filtered(const uint32_t* layer, size_t block) const {
        // Each load has two rows, texel under texel.
        alignas(64) static constexpr uint32_t kInRows[] = {0, 2,  4,  6,  1, 3,  5,  7,
                                                           8, 10, 12, 14, 9, 11, 13, 15};
        constexpr hn::Half<WordTag> kHalf;
        const uint32_t* first = layer + firsts_[block];
        const Words pairs =
            hn::Combine(kWord, hn::LoadU(kHalf, first + size_t{2} * kWordsAPair * rows_[block]),
                        hn::LoadU(kHalf, first));
        const Words window = pick(pairs, hn::Load(kWord, kInRows));
        const Shorts places = places_in(block);
        const Words texel = texel_of(places);
        const auto after = [&](uint32_t step) HWY_ATTR {
            return unpack(pick(window, hn::Add(texel, words(step))));
        };
        const Shorts weights =
            hn::And(hn::ShiftLeft<15 - kFractionBits>(places), shorts(INT16_MAX));
        return Quad{after(0), after(4), after(1), after(5)}.filtered(both_halves<0>(weights),
                                                                     both_halves<1>(weights));
    }

private:
    static constexpr int kFractionBits = 12;

    static HWY_INLINE Words pick(Words window, Words numbers) {
        return hn::TableLookupLanes(window,
                                    hn::IndicesFromVec(kWord, hn::And(numbers, words(kLanes - 1))));
    }

    /// In texels from the window's corner: across, with down in the high half.
    [[nodiscard]] HWY_INLINE Shorts places_in(size_t block) const {
        const auto times = [](uint32_t step, Ints pixels) HWY_ATTR {
            return hn::Mul(as_shorts(words(step)), both_halves<0>(as_shorts(pixels)));
        };
        return hn::Add(as_shorts(words(corners_[block])),
                       hn::Add(times(dx_[block], pixel_x(0)), times(dy_[block], pixel_y(0))));
    }

    static HWY_INLINE Words texel_of(Shorts places) {
        const Words whole = as_words(hn::ShiftRight<kFractionBits>(hn::BitCast(kUShort, places)));
        return hn::Or(whole, hn::ShiftRight<14>(whole));
    }

    const Shading& shading_;
    PerBlock<uint32_t> firsts_;  ///< the word that each starts at
    PerBlock<uint32_t> rows_;    ///< the texels in a row of its mip
    PerBlock<uint32_t> corners_, dx_, dy_;
};

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
