// The quick way to a block's texels.
//
// Most blocks lie within a window of four texels by four, and change little in depth. One channel
// of such a window fills a quad, so a shuffle of bytes fetches it for eight pixels.
#if defined(LEAFCAST_SOFT_WINDOWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_WINDOWS_INL_H
#undef LEAFCAST_SOFT_WINDOWS_INL_H
#else
#define LEAFCAST_SOFT_WINDOWS_INL_H
#endif

#include <hwy/cache_control.h>

#include "leafcast/render/soft/attributes-inl.h"
#include "leafcast/render/soft/gangs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

/// Levels of detail are in 256ths of a mip.
inline constexpr uint16_t kMipStep = 256;

/// Channels come from a window with this many bits of fraction.
inline constexpr int kTexelBits = 3;

/// A place in a window is in texels, with this many bits of fraction.
inline constexpr int kPlaceBits = 12;

/// The channels, in the order in which a window holds them.
enum Channel : uint8_t { kRed, kBlue, kGreen, kAlpha };

/// The windows of a gang, and where in them its pixels lie.
template <Filter kFilter>
class Window;

template <>
class Window<Filter::Nearest> {
public:
    /// `load(word, row)` gives four words of each window, from that one of that row on.
    template <class Load>
    HWY_INLINE Window(Load load, Rows x, Rows y)
        : bytes_{byte_at(x.even, y.even), byte_at(x.odd, y.odd)} {
        alignas(16) static constexpr uint32_t kByChannel[] = {0x0c080400, 0x0e0a0602, 0x0d090501,
                                                              0x0f0b0703};
        const auto row = [&](size_t number) HWY_ATTR {
            return hn::TableLookupBytes(load(0, number), hn::LoadDup128(kWord, kByChannel));
        };
        channels_ = transposed(row(0), row(1), row(2), row(3));
    }

    HWY_INLINE Rows operator[](Channel channel) const {
        const auto at = [&](Shorts bytes) HWY_ATTR {
            return hn::ShiftLeft<kTexelBits>(hn::TableLookupBytesOr0(channels_[channel], bytes));
        };
        return {at(bytes_.even), at(bytes_.odd)};
    }

private:
    /// The top bit asks for a high byte of 0.
    static HWY_INLINE Shorts byte_at(Shorts x, Shorts y) {
        const Shorts row = hn::And(hn::ShiftRight<kPlaceBits - 2>(y), shorts(12));
        return hn::Or3(row, unsigned_shift_right<kPlaceBits>(x), shorts(INT16_MIN));
    }

    std::array<Words, 4> channels_;  ///< row after row
    Rows bytes_;
};

template <>
class Window<Filter::Bilinear> {
public:
    template <class Load>
    HWY_INLINE Window(Load load, Rows x, Rows y) : even_(x.even, y.even), odd_(x.odd, y.odd) {
        const auto left = interleaved<uint16_t>(load(0, 0), load(0, 2));
        const auto right =
            interleaved<uint16_t>(load(2 * kWordsAPair, 0), load(2 * kWordsAPair, 2));
        channels_ = transposed(left[0], left[1], right[0], right[1]);
    }

    HWY_INLINE Rows operator[](Channel channel) const {
        return {even_.in(channels_[channel]), odd_.in(channels_[channel])};
    }

private:
    /// For each pixel, the pairs of texels on its left and right, and their weights.
    class Samples {
    public:
        HWY_INLINE Samples(Shorts x, Shorts y) {
            constexpr int kWhole = (32768 << kTexelBits) / kPairWeight;
            const Shorts column = hn::And(hn::ShiftRight<kPlaceBits - 2>(x), shorts(12));
            const Shorts upper = hn::Or(column, unsigned_shift_right<kPlaceBits>(y));
            left_ = hn::Add(hn::Or(upper, hn::ShiftLeft<8>(upper)), shorts(0x0100));
            right_ = hn::Add(left_, shorts(0x0404));
            down_ = pair_weights(hn::And(hn::ShiftLeft<15 - kPlaceBits>(y), shorts(INT16_MAX)));
            of_right_ = as_shorts(hn::MulHigh(
                hn::BitCast(kUShort, hn::ShiftLeft<16 - kPlaceBits>(x)), hn::Set(kUShort, kWhole)));
            of_left_ = hn::Sub(shorts(kWhole), of_right_);
        }

        [[nodiscard]] HWY_INLINE Shorts in(Words channel) const {
            const auto part = [&](Shorts pair, Shorts weight) HWY_ATTR {
                return hn::MulFixedPoint15(
                    weighted_sums(hn::TableLookupBytes(channel, pair), down_), weight);
            };
            return hn::Add(part(left_, of_left_), part(right_, of_right_));
        }

    private:
        Shorts left_, right_, down_, of_left_, of_right_;
    };

    std::array<Words, 4> channels_;  ///< column after column
    Samples even_, odd_;
};

/// The mips of a vector of blocks.
struct MipLanes {
    Floats width, height;
    Words first_word, row;  ///< `row` is in words too
    bool wraps, blends;
};

/// The mips of a texture that a window may be in. Nearest takes any that a vector can list.
template <Filter kFilter>
class WindowMips {
public:
    HWY_INLINE explicit WindowMips(const Texels& texture)
        : sizes_(hn::LoadU(kWord, texture.mip_sizes.data())),
          starts_(hn::LoadU(kWord, texture.mip_starts.data())),
          wraps_(!texture.clamped) {}

    [[nodiscard]] HWY_INLINE hn::Mask<FloatTag> have(Ints lod) const {
        return hn::RebindMask(kFloat, hn::Lt(lod, ints(kLanes * kMipStep)));
    }

    [[nodiscard]] HWY_INLINE MipLanes of(Ints lod) const {
        const auto mip =
            hn::IndicesFromVec(kWord, hn::And(hn::ShiftRight<8>(lod), ints(kLanes - 1)));
        const Ints sizes = hn::BitCast(kInt, hn::TableLookupLanes(sizes_, mip));
        const Ints width = hn::And(sizes, ints(0xffff));
        return {hn::ConvertTo(kFloat, width),
                hn::ConvertTo(kFloat, hn::ShiftRight<16>(sizes)),
                hn::TableLookupLanes(starts_, mip),
                as_words(hn::Add(width, ints(kMipMargin))),
                wraps_,
                false};
    }

private:
    Words sizes_, starts_;
    bool wraps_;
};

/// Bilinear windows are only in the first mip, since past that the filter nearly always blends two.
template <>
class WindowMips<Filter::Bilinear> {
public:
    HWY_INLINE explicit WindowMips(const Texels& texture) {
        const uint32_t width = texture.mip_sizes[0] & 0xffff;
        first_ = {floats(static_cast<float>(width)),
                  floats(static_cast<float>(texture.mip_sizes[0] >> 16)),
                  words(0),
                  words(kWordsAPair * (width + kMipMargin)),
                  !texture.clamped,
                  true};
    }

    static HWY_INLINE hn::Mask<FloatTag> have(Ints lod) {
        return hn::RebindMask(kFloat, hn::Eq(lod, ints(0)));
    }

    [[nodiscard]] HWY_INLINE MipLanes of(Ints /*lod*/) const {
        return {first_.width, first_.height, words(0), first_.row, first_.wraps, true};
    }

private:
    MipLanes first_;
};

/// The windows of a chunk's blocks.
class Windows {
public:
    /// Plans the vector of blocks from `block` on. Returns those that `may` have a window, and do.
    /// What open() gives for the others is safe to make, and means nothing.
    HWY_INLINE hn::Mask<FloatTag> plan(size_t block, const Local& u, const Local& v,
                                       const MipLanes& mip, hn::Mask<FloatTag> may) {
        struct Axis {
            Floats first, corner, dx, dy;
        };
        auto fits = may;
        const auto along = [&](const Local& place, Floats size) HWY_ATTR {
            constexpr float kRounding = 1.0F / 256;
            const Floats repeat =
                mip.wraps ? hn::Sub(place.value, hn::Floor(place.value)) : place.value;
            const Local texel{hn::MulAdd(repeat, size, floats(mip.blends ? -0.5F : 0)),
                              hn::Mul(place.dx, size), hn::Mul(place.dy, size)};
            const Floats reach = hn::MulAdd(texel.spread(), floats(kToCentre), floats(kRounding));
            Floats first = hn::Floor(hn::Sub(texel.value, reach));
            const Floats within = hn::Sub(texel.value, first);
            if (mip.wraps)
                first = hn::Add(first, hn::IfThenElseZero(hn::Lt(first, floats(0)), size));
            fits =
                hn::And(hn::And(fits, hn::Lt(hn::Add(within, reach), floats(mip.blends ? 3 : 4))),
                        hn::And(hn::Ge(first, floats(0)), hn::Lt(first, size)));
            // As with kWeightBias, the sum leaves the fraction's bits at the bottom.
            const auto fixed = [](Floats value) HWY_ATTR {
                return hn::Add(value, floats(1.5F * (1 << (23 - kPlaceBits))));
            };
            return Axis{first, fixed(texel.to_first_pixel(within)), fixed(texel.dx),
                        fixed(texel.dy)};
        };
        const Axis x = along(u, mip.width);
        const Axis y = along(v, mip.height);
        places_.set(block, halves_of(x.corner, y.corner), halves_of(x.dx, y.dx),
                    halves_of(x.dy, y.dy));

        const Words column = as_words(whole_part(x.first));
        const Words first = hn::Add(hn::Mul(as_words(whole_part(y.first)), mip.row),
                                    mip.blends ? hn::Add(column, column) : column);
        firsts_.store(
            block, hn::Add(mip.first_word, hn::IfThenElseZero(hn::RebindMask(kWord, fits), first)));
        rows_.store(block, mip.row);
        return fits;
    }

    /// Far surfaces stride through more texels than the nearer caches hold.
    template <Filter kFilter>
    HWY_INLINE void prefetch(const uint32_t* layer, BlockSet blocks) const {
        for (; blocks != 0; blocks &= blocks - 1) {
            const auto block = static_cast<size_t>(std::countr_zero(blocks));
            for (size_t row = 0; row < kBlockSide; row += kFilter == Filter::Nearest ? 1 : 2)
                hwy::Prefetch(layer + firsts_[block] + row * rows_[block]);
        }
    }

    /// Loads a gang's windows from `layer`, which is the texture's lit one or its glow.
    template <Filter kFilter>
    [[nodiscard]] HWY_INLINE Window<kFilter> open(const uint32_t* layer, Gang gang) const {
        const auto load = [&](size_t word, size_t row) HWY_ATTR {
            return load_quads(kWord, [&](size_t quad) {
                return layer + firsts_[gang.first + quad] + row * rows_[gang.first + quad] + word;
            });
        };
        return {load, places_.one_at<0>(gang), places_.one_at<1>(gang)};
    }

private:
    PerBlock<uint32_t> firsts_;  ///< the word that each starts at
    PerBlock<uint32_t> rows_;    ///< the words in a row of its mip
    Slopes places_;              ///< from the window's corner: across, with down in the high half
};

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
