// From a chunk's pixels to their texture colours.
#if defined(LEAFCAST_SOFT_TEXTURING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_TEXTURING_INL_H
#undef LEAFCAST_SOFT_TEXTURING_INL_H
#else
#define LEAFCAST_SOFT_TEXTURING_INL_H
#endif

#include "leafcast/render/soft/chunk-inl.h"
#include "leafcast/runtime/sky.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

/// A texture coordinate is kept as 16 bits of fraction, so that it wraps for free whatever the
/// texture's size. Adding this to a number between -64 and 64 leaves those bits in the mantissa.
inline constexpr float kFractionBias = 192;

/// Levels of detail are in 256ths of a mip.
inline constexpr uint16_t kMipStep = 256;

class Texturing {
public:
    HWY_INLINE explicit Texturing(const Shading& shading) : shading_(shading) {
        u_.set_slope(shading.u);
        v_.set_slope(shading.v);
    }

    /// Chooses the blocks' mips, and brings their coordinates near 0.
    HWY_INLINE void plan(const Centres& at) {
        const Local u = localise(u_, shading_.u, shading_.q, at);
        const Local v = localise(v_, shading_.v, shading_.q, at);
        hn::Store(hn::Sub(floats(kFractionBias), hn::Floor(u.value)), kFloat,
                  bias_u_.values + at.block);
        hn::Store(hn::Sub(floats(kFractionBias), hn::Floor(v.value)), kFloat,
                  bias_v_.values + at.block);

        const vec2 size = shading_.texture->size;
        const auto texels_squared = [&](Floats du, Floats dv) HWY_ATTR {
            return hn::MulAdd(hn::Mul(du, du), floats(size.x * size.x),
                              hn::Mul(hn::Mul(dv, dv), floats(size.y * size.y)));
        };
        // A float's bits are near enough its logarithm; one more shift takes the square root.
        const Floats step = hn::Max(texels_squared(u.dx, v.dx), texels_squared(u.dy, v.dy));
        Ints lod = hn::Sub(hn::ShiftRight<16>(hn::BitCast(kInt, step)), ints(127 << 7));
        if (shading_.filter == Filter::Nearest) lod = hn::Add(lod, ints(kMipStep / 2));
        const auto last = static_cast<int32_t>(shading_.texture->mips.size() - 1);
        hn::Store(as_words(clamped(lod, ints(0), ints(kMipStep * last))), kWord,
                  lods_.values + at.block);
    }

    HWY_INLINE void place_tiled(const Ramp& q, size_t blocks) {
        for_each_vector(blocks, [&](Place at) HWY_ATTR {
            const Floats z = hn::Div(floats(1), q.at(at));
            set_place(at, hn::MulAdd(u_.at(at), z, floats(bias_u_[at.block])),
                      hn::MulAdd(v_.at(at), z, floats(bias_v_[at.block])));
        });
    }

    HWY_INLINE void place_clamped(const Ramp& q, size_t blocks) {
        for_each_vector(blocks, [&](Place at) HWY_ATTR {
            const Floats z = hn::Div(floats(1), q.at(at));
            const auto held = [&](Floats times_q) HWY_ATTR {
                return clamped(hn::MulAdd(times_q, z, floats(kFractionBias)), floats(kFractionBias),
                               floats(kFractionBias + 65535.0F / 65536));
            };
            set_place(at, held(u_.at(at)), held(v_.at(at)));
        });
    }

    HWY_INLINE void place_on_dome(const Ramp& up, size_t blocks, float drift) {
        for_each_vector(blocks, [&](Place at) HWY_ATTR {
            const Floats x = u_.at(at);
            const Floats y = v_.at(at);
            const Floats z = up.at(at);
            const Floats length = hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z))));
            const Floats scale = hn::Div(floats(kCloudRepeats), length);
            set_place(at, hn::MulAdd(x, scale, floats(kFractionBias + drift)),
                      hn::MulAdd(y, scale, floats(kFractionBias + drift)));
        });
    }

    /// Samples `words`, one of the layers of `texture`, where the last place_ call said.
    HWY_INLINE void sample(const Texels& texture, const uint32_t* words, size_t blocks,
                           Colors& out) {
        const Mip* mips = texture.mips.data();
        if (shading_.filter == Filter::Nearest) {
            for_each_vector(blocks, [&](Place at) HWY_ATTR {
                offsets_.store(at, offsets_in(mip_of(mips, at, 0), places_.load(at)));
            });
            // Plain loads: they take half the time of a gather.
            for (size_t block = 0; block < blocks; ++block) {
                const uint32_t* offsets = offsets_.values + block * kBlockPixels;
                uint32_t* texels = out.pixels.values + block * kBlockPixels;
                for (size_t i = 0; i < kBlockPixels; ++i) texels[i] = words[offsets[i]];
            }
            return;
        }
        for_each_vector(blocks, [&](Place at) HWY_ATTR { locate(mip_of(mips, at, 0), at); });
        for_each_vector(blocks, [&](Place at) HWY_ATTR { out.store(at, fetch(words, at)); });

        // Only the blocks that lie between two mips pay for the second.
        uint8_t between[kChunkBlocks];
        size_t count = 0;
        for (size_t block = 0; block < blocks; ++block) {
            between[count] = static_cast<uint8_t>(block);
            count += lods_[block] % kMipStep != 0 ? 1U : 0U;
        }
        for_each_vector(count, [&](Place nth) HWY_ATTR {
            const Place at{between[nth.block], nth.first};
            locate(mip_of(mips, at, 1), at);
        });
        for_each_vector(count, [&](Place nth) HWY_ATTR {
            const Place at{between[nth.block], nth.first};
            const Shorts weight =
                shorts(static_cast<int>(lods_[at.block] % kMipStep) * (32768 / kMipStep));
            out.store(at, mix(out.load(at), fetch(words, at), weight));
        });
    }

private:
    [[nodiscard]] HWY_INLINE Mip mip_of(const Mip* mips, Place at, uint32_t coarser) const {
        return mips[lods_[at.block] / kMipStep + coarser];
    }

    HWY_INLINE void set_place(Place at, Floats biased_u, Floats biased_v) {
        places_.store(
            at, hn::OddEven(as_shorts(hn::ShiftLeft<16>(as_words(biased_v))), as_shorts(biased_u)));
    }

    /// Any 32 bits give a texel of the mip, so no float, however wrong, leads outside it.
    static HWY_INLINE Ints offsets_in(const Mip& mip, Words place) {
        const Shorts texel = as_shorts(
            hn::MulHigh(hn::BitCast(kUShort, place), hn::BitCast(kUShort, words(mip.size))));
        Ints odd = hn::Zero(kInt);
        const Ints even = hn::ReorderWidenMulAccumulate(kInt, texel, as_shorts(words(mip.strides)),
                                                        hn::Zero(kInt), odd);
        return hn::Add(hn::RearrangeToOddPlusEven(even, odd),
                       hn::BitCast(kInt, words(mip.first_word)));
    }

    HWY_INLINE void locate(const Mip& mip, Place at) {
        const auto held = hn::Max(hn::BitCast(kUShort, places_.load(at)),
                                  hn::BitCast(kUShort, words(mip.least_place)));
        const Shorts place = hn::Sub(as_shorts(held), as_shorts(words(mip.half_texel)));
        offsets_.store(at, offsets_in(mip, as_words(place)));
        const Shorts fraction = hn::Mul(place, as_shorts(words(mip.size)));
        weights_.store(at, hn::ShiftRight<1>(hn::BitCast(kUShort, fraction)));
    }

    HWY_INLINE Color fetch(const uint32_t* words, Place at) const {
        const Shorts weights = as_shorts(weights_.load(at));
        return fetch_quad(words, offsets_.values + at.pixel())
            .filtered(both_halves<0>(weights), both_halves<1>(weights));
    }

    const Shading& shading_;
    Ramp u_, v_;
    PerBlock<float> bias_u_, bias_v_;
    PerBlock<uint32_t> lods_;
    PerPixel places_;  ///< u, with v in the high half
    PerPixel offsets_, weights_;
};

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
