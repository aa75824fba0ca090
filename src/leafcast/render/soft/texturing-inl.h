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

class Texturing {
public:
    HWY_INLINE Texturing(const Shading& shading, const Attributes& attributes)
        : shading_(shading), attributes_(attributes) {}

    /// Chooses the blocks' mips and windows.
    HWY_INLINE void plan() {
        shading_.filter == Filter::Nearest ? plan_for<Filter::Nearest>()
                                           : plan_for<Filter::Bilinear>();
    }

    [[nodiscard]] BlockSet windowed() const { return windowed_; }

    /// Calls `work(gang, window)` for the gangs of those blocks, which are all windowed().
    template <class Work>
    HWY_INLINE void for_each_window(const uint32_t* layer, BlockSet blocks, Work work) const {
        if (shading_.filter == Filter::Nearest) {
            for_each_gang_of(blocks, [&](Gang gang) HWY_ATTR {
                work(gang, windows_.open<Filter::Nearest>(layer, gang));
            });
        } else {
            for_each_gang_of(blocks, [&](Gang gang) HWY_ATTR {
                work(gang, windows_.open<Filter::Bilinear>(layer, gang));
            });
        }
    }

    /// Samples `layer`, one of the texture's, a pixel at a time, as any block allows.
    HWY_INLINE void sample(const uint32_t* layer, BlockSet blocks, Colors& out) {
        shading_.texture->clamped ? place_clamped(blocks) : place_tiled(blocks);
        sample_placed(*shading_.texture, layer, blocks, out);
    }

    /// Samples one layer of Quake's sky in all `count` blocks.
    HWY_INLINE void sample_clouds(const Texels& clouds, float drift, size_t count, Colors& out) {
        place_on_dome(first_blocks(count), drift);
        sample_placed(clouds, clouds.lit.get(), first_blocks(count), out);
    }

private:
    template <Filter kFilter>
    HWY_NOINLINE void plan_for() {
        const Attributes& at = attributes_;
        constexpr bool kBlends = kFilter == Filter::Bilinear;
        const Texels& texture = *shading_.texture;

        const Floats width_squared = floats(texture.size.x * texture.size.x);
        const Floats height_squared = floats(texture.size.y * texture.size.y);
        const Ints last = ints(kMipStep * static_cast<int32_t>(texture.mips.size() - 1));

        const WindowMips<kFilter> mips(texture);
        BlockSet windowed = 0;
        BlockSet between = 0;
        for (size_t block = 0, count = at.count; block < count; block += kLanes) {
            const Local u = at.local(at.u, block);
            const Local v = at.local(at.v, block);
            repeats_u_.store(block, hn::Floor(u.value));
            repeats_v_.store(block, hn::Floor(v.value));

            const auto texels_squared = [&](Floats du, Floats dv) HWY_ATTR {
                return hn::MulAdd(hn::Mul(du, du), width_squared,
                                  hn::Mul(hn::Mul(dv, dv), height_squared));
            };
            // A float's bits are near enough its logarithm; one more shift takes the square root.
            const Floats step = hn::Max(texels_squared(u.dx, v.dx), texels_squared(u.dy, v.dy));
            const Ints lod = clamped(hn::Sub(hn::ShiftRight<16>(hn::BitCast(kInt, step)),
                                             ints((127 << 7) - (kBlends ? 0 : kMipStep / 2))),
                                     ints(0), last);
            lods_.store(block, lod);
            if (kBlends)
                add(between, block, kInt, hn::Ne(hn::And(lod, ints(kMipStep - 1)), ints(0)));

            const auto may = hn::And(at.are_nearly_even(block, kBlends), mips.have(lod));
            if (!hn::AllFalse(kFloat, may))
                add(windowed, block, kFloat, windows_.plan(block, u, v, mips.of(lod), may));
        }
        // Unfiltered, a cache line is wide enough for the next column of blocks too.
        windows_.prefetch<kFilter>(texture.lit.get(),
                                   kBlends ? windowed : windowed & 0x00ff00ff00ff00ff);
        if (texture.write_first_mip &&
            *std::min_element(lods_.values, lods_.values + at.count) < kMipStep)
            texture.write_first_mip();
        windowed_ = windowed;
        between_ = between;
    }

    HWY_INLINE void place_tiled(BlockSet blocks) {
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
            const Floats z = attributes_.z_at(at);
            set_place(
                at,
                hn::MulAdd(attributes_.u.at(at), z, floats(kFractionBias - repeats_u_[at.block])),
                hn::MulAdd(attributes_.v.at(at), z, floats(kFractionBias - repeats_v_[at.block])));
        });
    }

    HWY_INLINE void place_clamped(BlockSet blocks) {
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
            const Floats z = attributes_.z_at(at);
            const auto held = [&](Floats times_q) HWY_ATTR {
                return clamped(hn::MulAdd(times_q, z, floats(kFractionBias)), floats(kFractionBias),
                               floats(kFractionBias + 65535.0F / 65536));
            };
            set_place(at, held(attributes_.u.at(at)), held(attributes_.v.at(at)));
        });
    }

    HWY_INLINE void place_on_dome(BlockSet blocks, float drift) {
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
            const Floats x = attributes_.u.at(at);
            const Floats y = attributes_.v.at(at);
            const Floats z = attributes_.q.at(at);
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
            // Plain loads take half the time of a gather.
            for_each_vector_of(blocks, [&](Place at) HWY_ATTR {
                for (size_t i = at.pixel(); i < at.pixel() + kLanes; ++i)
                    out.pixels.values[i] = words[offsets_.values[i]];
            });
            return;
        }
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR { locate(mip_of(mips, at, 0), at); });
        for_each_vector_of(blocks, [&](Place at) HWY_ATTR { out.store(at, fetch(words, at)); });

        // Only the blocks that lie between two mips pay for the second.
        const BlockSet between = blocks & between_;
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
        places_.store(at, halves_of(biased_u, biased_v));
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
        weights_.store(at, unsigned_shift_right<1>(fraction));
    }

    HWY_INLINE Color fetch(const uint32_t* words, Place at) const {
        return scaled(fetch_cell(words, offsets_.values + at.pixel()).filtered(weights_.load(at)),
                      shorts(32768 / kPairWeight));
    }

    const Shading& shading_;
    const Attributes& attributes_;
    BlockSet windowed_ = 0;
    BlockSet between_ = 0;  ///< the blocks that blend two mips
    Windows windows_;

    PerBlock<float> repeats_u_, repeats_v_;  ///< the whole repeats at each block's centre
    PerBlock<uint32_t> lods_;
    PerPixel places_;  ///< u, with v in the high half
    PerPixel offsets_, weights_;
};

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
