// From a chunk's pixels to their texture colours.
#if defined(LEAFCAST_SOFT_TEXTURING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_TEXTURING_INL_H
#undef LEAFCAST_SOFT_TEXTURING_INL_H
#else
#define LEAFCAST_SOFT_TEXTURING_INL_H
#endif

#include "leafcast/render/soft/windows-inl.h"
#include "leafcast/runtime/draw/sky.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

/// A texture coordinate is kept as 16 bits of fraction, so that it wraps for free whatever the
/// texture's size. Adding this to a number between -64 and 64 leaves those bits in the mantissa.
inline constexpr float kFractionBias = 192;

/// Levels of detail are in 256ths of a mip.
inline constexpr uint16_t kMipStep = 256;

class Texturing {
public:
    HWY_INLINE explicit Texturing(const Shading& shading) : shading_(shading), windows_(shading) {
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
        const Words held = as_words(clamped(lod, ints(0), ints(kMipStep * last)));
        hn::Store(held, kWord, lods_.values + at.block);

        if (at.block == 0) windowed_ = 0;
        if (!Windows::kExist) return;
        const Words blended = words(shading_.filter == Filter::Nearest ? 0 : kMipStep - 1);
        const auto has_one_mip = hn::RebindMask(kFloat, hn::Eq(hn::And(held, blended), words(0)));
        windowed_ |= BlockSet{windows_.plan(at, u, v, hn::ShiftRight<8>(held), has_one_mip)}
                     << at.block;
    }

    /// Samples `layer`, one of the texture's, for a chunk of that many blocks.
    HWY_INLINE void sample(const Ramp& q, const uint32_t* layer, size_t count, Colors& out) {
        const BlockSet windowed = Windows::kExist ? windowed_ & first_blocks(count) : 0;
        if (shading_.filter == Filter::Nearest) {
            for_each_vector_of(windowed, [&](Place at) HWY_ATTR {
                out.pixels.store(at, windows_.nearest(layer, at.block));
            });
        } else {
            for_each_vector_of(windowed, [&](Place at) HWY_ATTR {
                out.store(at, windows_.filtered(layer, at.block));
            });
        }
        const BlockSet rest = first_blocks(count) ^ windowed;
        shading_.texture->clamped ? place_clamped(q, rest) : place_tiled(q, rest);
        sample_placed(*shading_.texture, layer, rest, out);
    }

    /// The same for one layer of Quake's sky.
    HWY_INLINE void sample_clouds(const Ramp& up, const Texels& clouds, float drift, size_t count,
                                  Colors& out) {
        place_on_dome(up, first_blocks(count), drift);
        sample_placed(clouds, clouds.lit.data(), first_blocks(count), out);
    }

private:
    static BlockSet first_blocks(size_t count) {
        return count < kChunkBlocks ? (BlockSet{1} << count) - 1 : ~BlockSet{0};
    }

    HWY_INLINE void place_tiled(const Ramp& q, BlockSet blocks) {
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
            const Floats z = hn::Div(floats(1), q.at(at));
            set_place(at, hn::MulAdd(u_.at(at), z, floats(bias_u_[at.block])),
                      hn::MulAdd(v_.at(at), z, floats(bias_v_[at.block])));
        });
    }

    HWY_INLINE void place_clamped(const Ramp& q, BlockSet blocks) {
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
            const Floats z = hn::Div(floats(1), q.at(at));
            const auto held = [&](Floats times_q) HWY_ATTR {
                return clamped(hn::MulAdd(times_q, z, floats(kFractionBias)), floats(kFractionBias),
                               floats(kFractionBias + 65535.0F / 65536));
            };
            set_place(at, held(u_.at(at)), held(v_.at(at)));
        });
    }

    HWY_INLINE void place_on_dome(const Ramp& up, BlockSet blocks, float drift) {
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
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
    HWY_INLINE void sample_placed(const Texels& texture, const uint32_t* words, BlockSet blocks,
                                  Colors& out) {
        const Mip* mips = texture.mips.data();
        if (shading_.filter == Filter::Nearest) {
            for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
                offsets_.store(at, offsets_in(mip_of(mips, at, 0), places_.load(at)));
            });
            // Plain loads: they take half the time of a gather.
            for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
                for (size_t i = at.pixel(); i < at.pixel() + kLanes; ++i)
                    out.pixels.values[i] = words[offsets_.values[i]];
            });
            return;
        }
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR { locate(mip_of(mips, at, 0), at); });
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR { out.store(at, fetch(words, at)); });

        // Only the blocks that lie between two mips pay for the second.
        BlockSet between = 0;
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
            between |= BlockSet{lods_[at.block] % kMipStep != 0} << at.block;
        });
        for_each_vector_of(between, [&](Place at) HWY_ATTR { locate(mip_of(mips, at, 1), at); });
        for_each_vector_of(between, [&](Place at) HWY_ATTR {
            const Shorts weight =
                shorts(static_cast<int>(lods_[at.block] % kMipStep) * (32768 / kMipStep));
            out.store(at, mix(out.load(at), fetch(words, at), weight));
        });
    }

    [[nodiscard]] HWY_INLINE const Mip& mip_of(const Mip* mips, Place at, uint32_t coarser) const {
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
    BlockSet windowed_ = 0;
    Windows windows_;
    Ramp u_, v_;
    PerBlock<float> bias_u_, bias_v_;
    PerBlock<uint32_t> lods_;
    PerPixel places_;  ///< u, with v in the high half
    PerPixel offsets_, weights_;
};

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
