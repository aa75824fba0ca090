// From a chunk's pixels to their light.
//
// A luxel is usually many pixels wide. Then the lightmap is read once for a block, with its slope,
// and each pixel costs two multiplications. Only far or grazing blocks read it for every pixel.
#if defined(LEAFCAST_SOFT_LIGHTING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_LIGHTING_INL_H
#undef LEAFCAST_SOFT_LIGHTING_INL_H
#else
#define LEAFCAST_SOFT_LIGHTING_INL_H
#endif

#include "leafcast/render/soft/windows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

class Lighting {
public:
    HWY_INLINE Lighting(const Shading& shading, const Attributes& attributes)
        : shading_(shading),
          attributes_(attributes),
          bounds_(shading),
          gain_(static_cast<int>(shading.light_gain * kOne / (255 * kPairWeight) * 32768)) {}

    HWY_NOINLINE void plan() {
        place_centres(attributes_);
        if (smooth_ != 0) read_slopes(attributes_.count);
    }

    /// The blocks whose light has one slope.
    [[nodiscard]] BlockSet smooth() const { return smooth_; }

    /// Lights one channel of a gang of smooth() blocks, whose texels came from a window.
    template <Channel kChannel>
    [[nodiscard]] HWY_INLINE Bytes lit(Rows texel, Gang gang) const {
        static_assert(kTexelBits + kOneBits == 15);
        const Rows light =
            (kChannel == kGreen ? ga_ : rb_).template one_at < kChannel == kBlue ? 1 : 0 > (gang);
        return saturated(hn::MulFixedPoint15(texel.even, light.even),
                         hn::MulFixedPoint15(texel.odd, light.odd));
    }

    /// Lights a vector of any block. The result's channels may pass 255, and its alpha means
    /// nothing.
    [[nodiscard]] HWY_INLINE Color lit(Color texel, Place at) const {
        const Color light = HWY_LIKELY(has(smooth_, at.block)) ? from_slope(at) : from_lightmap(at);
        return product(shifted_up<15 - kOneBits>(texel), light);
    }

private:
    /// Light is in 4096ths, which leaves room for overbright.
    static constexpr int kOneBits = 12;
    static constexpr float kOne = 1 << kOneBits;

    static constexpr float kAlmostOne = 0.999F;

    /// Where samples fall in the lightmap.
    class Bounds {
    public:
        struct Spot {
            Floats s, t;    ///< held inside it
            Words offset;   ///< of the cell, in words
            Words weights;  ///< rightward, with downward in the high half
        };

        // Samples stop just short of the last luxel, so that the slope there is that of the cell
        // before it.
        HWY_INLINE explicit Bounds(const Shading& shading)
            : last_s_(last_of(shading.light_width)),
              last_t_(last_of(shading.light_height)),
              row_(floats(static_cast<float>(shading.light_width + 1))) {}

        [[nodiscard]] HWY_INLINE Spot find(Floats s, Floats t) const {
            // Comparing first turns NaN into 0.
            const auto held = [](Floats place, Floats last) HWY_ATTR {
                return hn::Min(hn::IfThenElseZero(hn::Gt(place, floats(0)), place), last);
            };
            s = held(s, last_s_);
            t = held(t, last_t_);
            const Floats x = hn::Floor(s);
            const Floats y = hn::Floor(t);
            const Ints pair = whole_part(hn::MulAdd(y, row_, x));
            const auto weight = [](Floats fraction)
                                    HWY_ATTR { return hn::Min(fraction, floats(kAlmostOne)); };
            return {s, t, as_words(hn::Add(pair, pair)),
                    weights_from(weight(hn::Sub(s, x)), weight(hn::Sub(t, y)))};
        }

    private:
        static HWY_INLINE Floats last_of(uint32_t size) {
            return floats(std::max(static_cast<float>(size) - 2 + kAlmostOne, 0.0F));
        }

        Floats last_s_, last_t_, row_;
    };

    HWY_INLINE void place_centres(const Attributes& at) {
        constexpr float kMostLuxelsAPixel = 0.3F;

        BlockSet smooth = 0;
        for (size_t block = 0, count = at.count; block < count; block += kLanes) {
            const Local s = at.local(at.s, block);
            const Local t = at.local(at.t, block);
            add(smooth, block, kFloat,
                hn::And(hn::Lt(hn::Max(s.spread(), t.spread()), floats(kMostLuxelsAPixel)),
                        at.are_nearly_even(block)));

            const Bounds::Spot spot = bounds_.find(s.value, t.value);
            offsets_.store(block, spot.offset);
            weights_.store(block, spot.weights);
            // The step starts where the lightmap is read, which is not the centre if that lies off
            // its edge.
            const auto to_corner = [](const Local& axis, Floats read_at) HWY_ATTR {
                return clamped(axis.to_first_pixel(hn::Sub(axis.value, read_at)),
                               floats(-kAlmostOne), floats(kAlmostOne));
            };
            to_corner_.store(block, weights_from(to_corner(s, spot.s), to_corner(t, spot.t)));
            across_.store(block, weights_from(s.dx, t.dx));
            down_.store(block, weights_from(s.dy, t.dy));
        }
        smooth_ = smooth;
    }

    HWY_INLINE void read_slopes(size_t count) {
        const uint32_t* lightmap = shading_.lightmap;
        const Shorts gain = shorts(gain_);
        for (size_t block = 0; block < count; block += kLanes) {
            const Cell cell = fetch_cell(lightmap, offsets_.values + block);
            const auto column = [&](const Pairs& pairs, int upper, int lower) HWY_ATTR {
                return scaled(pairs.weighted(pair_weights(upper, lower)), gain);
            };
            const Shorts rightward = both_halves<0>(as_shorts(weights_.load(block)));
            const Shorts downward = both_halves<1>(as_shorts(weights_.load(block)));
            const Color left_slope = column(cell.left, -kPairWeight, kPairWeight);
            const Color right_slope = column(cell.right, -kPairWeight, kPairWeight);
            const Color left = column(cell.left, kPairWeight, 0) + scaled(left_slope, downward);
            const Color right = column(cell.right, kPairWeight, 0) + scaled(right_slope, downward);
            const Color along_s = right - left;
            const Color along_t = mix(left_slope, right_slope, rightward);
            const auto change = [&](const PerBlock<uint32_t>& ways) HWY_ATTR {
                const Shorts way = as_shorts(ways.load(block));
                return scaled(along_s, both_halves<0>(way)) + scaled(along_t, both_halves<1>(way));
            };
            const Color corner = left + scaled(along_s, rightward) + change(to_corner_);
            const Color dx = change(across_);
            const Color dy = change(down_);
            rb_.set(block, corner.rb, dx.rb, dy.rb);
            ga_.set(block, corner.ga, dx.ga, dy.ga);
        }
    }

    [[nodiscard]] HWY_INLINE Color from_slope(Place at) const {
        return {hn::Max(rb_.both_at(at), shorts(0)), hn::Max(ga_.both_at(at), shorts(0))};
    }

    [[nodiscard]] HWY_INLINE Color from_lightmap(Place at) const {
        const Floats z = attributes_.z_at(at);
        const Bounds::Spot spot =
            bounds_.find(hn::Mul(attributes_.s.at(at), z), hn::Mul(attributes_.t.at(at), z));
        alignas(64) uint32_t offsets[kLanes];
        hn::Store(spot.offset, kWord, offsets);
        return scaled(fetch_cell(shading_.lightmap, offsets).filtered(spot.weights), shorts(gain_));
    }

    const Shading& shading_;
    const Attributes& attributes_;
    Bounds bounds_;
    int gain_;  ///< a weight, from filtered luxels to light

    BlockSet smooth_ = 0;
    PerBlock<uint32_t> offsets_, weights_;
    PerBlock<uint32_t> to_corner_, across_, down_;  ///< steps in the lightmap, as two weights
    Slopes rb_, ga_;
};

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
