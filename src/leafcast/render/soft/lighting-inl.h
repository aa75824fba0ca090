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

#include "leafcast/render/soft/chunk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

class Lighting {
public:
    HWY_INLINE explicit Lighting(const Shading& shading)
        : shading_(shading),
          gain_(static_cast<int>(shading.light_gain * kOne / (255 << kExtraBits) * 32768)) {
        s_.set_slope(shading.s);
        t_.set_slope(shading.t);
    }

    HWY_INLINE void plan(const Centres& at) {
        constexpr float kMostLuxelsAPixel = 0.3F;
        const Gradient& q = shading_.q;
        const Local s = localise(s_, shading_.s, q, at);
        const Local t = localise(t_, shading_.t, q, at);
        const Floats luxels =
            hn::Max(hn::Add(hn::Abs(s.dx), hn::Abs(s.dy)), hn::Add(hn::Abs(t.dx), hn::Abs(t.dy)));
        const auto is_smooth =
            hn::And(hn::Lt(luxels, floats(kMostLuxelsAPixel)), is_nearly_even(q, at));
        hn::Store(as_words(hn::VecFromMask(kFloat, is_smooth)), kWord, smooth_.values + at.block);

        const Sample sample = read(s.value, t.value);
        const Quad& quad = sample.quad;
        const Color upper_slope = shifted_up<kExtraBits>(quad.upper_right - quad.upper_left);
        const Color lower_slope = shifted_up<kExtraBits>(quad.lower_right - quad.lower_left);
        const Color upper =
            shifted_up<kExtraBits>(quad.upper_left) + scaled(upper_slope, sample.rightward);
        const Color lower =
            shifted_up<kExtraBits>(quad.lower_left) + scaled(lower_slope, sample.rightward);
        const Shorts gain = shorts(gain_);
        const Color light = scaled(mix(upper, lower, sample.downward), gain);
        const Color along_s = scaled(mix(upper_slope, lower_slope, sample.downward), gain);
        const Color along_t = scaled(lower - upper, gain);
        const auto change = [&](Floats ds, Floats dt) HWY_ATTR {
            return scaled(along_s, weight_from(ds)) + scaled(along_t, weight_from(dt));
        };
        // From where the lightmap was read, which is not the centre if that lies off its edge.
        const auto to_corner = [](const Local& axis, Floats read_at) HWY_ATTR {
            const Floats way = hn::NegMulAdd(floats(1.5F), hn::Add(axis.dx, axis.dy),
                                             hn::Sub(axis.value, read_at));
            return clamped(way, floats(-kAlmostOne), floats(kAlmostOne));
        };
        corner_.store(at.block, light + change(to_corner(s, sample.s), to_corner(t, sample.t)));
        dx_.store(at.block, change(s.dx, t.dx));
        dy_.store(at.block, change(s.dy, t.dy));
    }

    /// The channels may pass 255, and alpha is spoilt.
    [[nodiscard]] HWY_INLINE Color lit(Color texel, const Ramp& q, Place at) const {
        const Color light =
            HWY_LIKELY(smooth_[at.block] != 0) ? from_slope(at) : from_lightmap(q, at);
        return product(shifted_up<15 - kOneBits>(texel), light);
    }

private:
    /// Light is in 4096ths, which leaves room for overbright.
    static constexpr int kOneBits = 12;
    static constexpr float kOne = 1 << kOneBits;
    /// Luxels are filtered with this many bits of fraction.
    static constexpr int kExtraBits = 6;
    static constexpr float kAlmostOne = 0.999F;

    struct BlockColors {
        PerBlock<uint32_t> rb, ga;

        HWY_INLINE void store(size_t block, Color color) {
            hn::Store(as_words(color.rb), kWord, rb.values + block);
            hn::Store(as_words(color.ga), kWord, ga.values + block);
        }
        HWY_INLINE Color operator[](size_t block) const {
            return {as_shorts(words(rb[block])), as_shorts(words(ga[block]))};
        }
    };

    struct Sample {
        Quad quad;
        Shorts rightward, downward;
        Floats s, t;  ///< held inside the lightmap
    };

    [[nodiscard]] HWY_INLINE Sample read(Floats s, Floats t) const {
        struct Axis {
            Floats place;
            Ints luxel;
            Shorts weight;
        };
        const auto along = [](Floats place, uint32_t size) HWY_ATTR {
            // Short of the last luxel, where the slope is that of the cell before it. Comparing
            // first turns NaN into 0.
            const float last = std::max(static_cast<float>(size) - 2 + kAlmostOne, 0.0F);
            const Floats held =
                hn::Min(hn::IfThenElseZero(hn::Gt(place, floats(0)), place), floats(last));
            const Floats whole = hn::Floor(held);
            return Axis{held, hn::ConvertTo(kInt, whole),
                        weight_from(hn::Min(hn::Sub(held, whole), floats(kAlmostOne)))};
        };
        const Axis x = along(s, shading_.light_width);
        const Axis y = along(t, shading_.light_height);
        const Ints pair = hn::Add(
            hn::Mul(y.luxel, ints(static_cast<int32_t>(shading_.light_width + 1))), x.luxel);
        alignas(64) uint32_t offsets[kLanes];
        hn::Store(as_words(hn::Add(pair, pair)), kWord, offsets);
        return {fetch_quad(shading_.lightmap, offsets), x.weight, y.weight, x.place, y.place};
    }

    [[nodiscard]] HWY_INLINE Color from_slope(Place at) const {
        const auto times = [](Color slope, Ints pixels) HWY_ATTR {
            const Shorts count = both_halves<0>(as_shorts(pixels));
            return Color{hn::Mul(slope.rb, count), hn::Mul(slope.ga, count)};
        };
        const Color light = corner_[at.block] + times(dx_[at.block], pixel_x(at.first)) +
                            times(dy_[at.block], pixel_y(at.first));
        return {hn::Max(light.rb, shorts(0)), hn::Max(light.ga, shorts(0))};
    }

    [[nodiscard]] HWY_INLINE Color from_lightmap(const Ramp& q, Place at) const {
        const Floats z = hn::Div(floats(1), q.at(at));
        const Sample sample = read(hn::Mul(s_.at(at), z), hn::Mul(t_.at(at), z));
        return scaled(
            shifted_up<kExtraBits>(sample.quad.filtered(sample.rightward, sample.downward)),
            shorts(gain_));
    }

    const Shading& shading_;
    int gain_;  ///< a weight, from filtered luxels to light
    Ramp s_, t_;
    PerBlock<uint32_t> smooth_;
    BlockColors corner_, dx_, dy_;
};

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
