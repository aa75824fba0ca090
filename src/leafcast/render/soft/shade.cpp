#include "leafcast/render/soft/shade.h"

#include <algorithm>
#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "leafcast/render/soft/shade.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>

#include "leafcast/render/soft/lighting-inl.h"
#include "leafcast/render/soft/texturing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {
namespace {

HWY_INLINE Color all_of(Rgba color) {
    return unpack(words(std::bit_cast<uint32_t>(color)));
}

/// Makes a weight from a product of two bytes, where 255 * 255 is the whole weight.
HWY_INLINE Shorts weight_of_product(Shorts a, Shorts b) {
    const auto product = hn::BitCast(kUShort, hn::Mul(a, b));
    return as_shorts(hn::Add(hn::ShiftRight<1>(product), hn::ShiftRight<8>(product)));
}

HWY_INLINE Shorts alpha_of(Color color) {
    return both_halves<1>(color.ga);
}

HWY_INLINE Color with_alpha_of(Color color, Color other) {
    return {color.rb, hn::OddEven(other.ga, color.ga)};
}

static_assert(kSpareBlocks == kChunkBlocks);

class Shader {
public:
    HWY_INLINE Shader(const Shading& shading, uint32_t* target)
        : shading_(shading),
          target_(target),
          texturing_(shading_, attributes_),
          lighting_(shading_, attributes_) {}

    /// Without `owners`, the blocks are all of the Shading's polygon.
    HWY_INLINE void draw(std::span<Block> blocks, const TriangleList* owners) {
        if (!owners) attributes_.set_slopes(shading_, std::min(kChunkBlocks, blocks.size()));
        for (size_t first = 0; first < blocks.size(); first += kChunkBlocks) {
            const std::span<Block> chunk =
                blocks.subspan(first, std::min(kChunkBlocks, blocks.size() - first));
            blocks_ = chunk.data();
            if (owners) {
                attributes_.place_on_triangles(
                    shading_, chunk, {owners->triangles + first, owners->points, owners->top});
            } else {
                attributes_.place_on_polygon(shading_, chunk);
            }
            draw_chunk();
        }
    }

private:
    HWY_INLINE void draw_chunk() {
        if (shading_.texture) texturing_.plan();
        if (shading_.lightmap) lighting_.plan();
        const bool glows = shading_.texture && shading_.texture->glow;
        const bool is_plain =
            shading_.blend == Blend::Opaque && !glows && !shading_.fog && !shading_.shaded;
        if (is_plain && shading_.source == Source::Texture && shading_.lightmap)
            return draw_plain<true>();
        if (is_plain && shading_.source == Source::SkySide) return draw_plain<false>();
        shown_ = first_blocks(attributes_.count);
        find_colors();
        if (shading_.alpha_cut) shown_ = cut_out(*shading_.alpha_cut);
        if (shown_ == 0) return;
        if (shading_.fogs_in_passes) {
            add_light_and_fog(*shading_.fog);
            return blend();
        }
        if (shading_.lightmap) add_light();
        if (shading_.shaded) add_shade();
        if (glows) add_glow();
        if (shading_.fog) add_fog(*shading_.fog);
        blend();
    }

    static HWY_INLINE Bytes unlit(Rows texel) {
        const Shorts one = shorts(32768 >> kTexelBits);
        return saturated(hn::MulFixedPoint15(texel.even, one), hn::MulFixedPoint15(texel.odd, one));
    }

    /// Draws opaque, unfogged texture, which is most of any picture. A whole block with a window
    /// goes from there to the band in one pass.
    template <bool kLit>
    HWY_NOINLINE void draw_plain() {
        const BlockSet all = first_blocks(attributes_.count);
        const BlockSet quick = all & texturing_.windowed() & (kLit ? lighting_.smooth() : all);
        const BlockSet direct = quick & attributes_.whole;
        // Partly covered blocks wait in the spare room before the band, to be written under their
        // masks.
        uint32_t* spare = target_ - kSpareBlocks * kBlockPixels;
        PerBlock<uint32_t> slots;
        for (size_t block = 0; block < attributes_.count; block += kLanes) {
            const Words own =
                hn::Add(hn::ShiftRight<16>(hn::LoadU(kWord, blocks_ + block)), words(kSpareBlocks));
            const Words waiting =
                hn::Add(as_words(pixel_numbers(0)), words(static_cast<uint32_t>(block)));
            slots.store(block,
                        hn::ShiftLeft<4>(hn::IfThenElse(
                            pixels_of(static_cast<Block>(direct >> block), 0), own, waiting)));
        }
        const auto address = [&](size_t block) { return spare + slots[block]; };
        const uint32_t* layer = shading_.texture->lit.get();
        texturing_.for_each_window(layer, quick, [&](Gang gang, const auto& window) HWY_ATTR {
            const Bytes red = kLit ? lighting_.lit<kRed>(window[kRed], gang) : unlit(window[kRed]);
            const Bytes green =
                kLit ? lighting_.lit<kGreen>(window[kGreen], gang) : unlit(window[kGreen]);
            const Bytes blue =
                kLit ? lighting_.lit<kBlue>(window[kBlue], gang) : unlit(window[kBlue]);
            store_pixels(gang, red, green, blue, hn::Set(kByte, 255), address);
        });
        write(quick ^ direct,
              [&](Place at, Words) HWY_ATTR { return hn::Load(kWord, spare + at.pixel()); });
        if (quick == all) return;
        sample_each(layer, all ^ quick, colors_);
        write(all ^ quick, [&](Place at, Words) HWY_ATTR {
            return kLit ? pack(at_most_white(lighting_.lit(colors_.load(at), at)))
                        : colors_.pixels.load(at);
        });
    }

    HWY_NOINLINE void sample_each(const uint32_t* layer, BlockSet blocks, Colors& out) {
        texturing_.sample(layer, blocks, out);
    }

    HWY_NOINLINE void sample(const uint32_t* layer, Colors& out) {
        const BlockSet quick = shown_ & texturing_.windowed();
        texturing_.for_each_window(layer, quick, [&](Gang gang, const auto& window) HWY_ATTR {
            store_pixels(gang, unlit(window[kRed]), unlit(window[kGreen]), unlit(window[kBlue]),
                         unlit(window[kAlpha]), [&](size_t block) { return out.pixels.of(block); });
        });
        sample_each(layer, shown_ ^ quick, out);
    }

    HWY_NOINLINE void sample_clouds(const Texels& clouds, float drift, Colors& out) {
        texturing_.sample_clouds(clouds, drift, attributes_.count, out);
    }

    HWY_INLINE void find_colors() {
        if (shading_.source == Source::Plain)
            return for_each_vector_of(
                shown_, [&](Place at) HWY_ATTR { colors_.store(at, all_of(shading_.plain)); });
        if (shading_.source != Source::Clouds) return sample(shading_.texture->lit.get(), colors_);

        sample_clouds(*shading_.texture, shading_.cloud_drift[0], colors_);
        sample_clouds(*shading_.near_clouds, shading_.cloud_drift[1], second_);
        change([&](Place at, Color far) HWY_ATTR {
            const Color near = second_.load(at);
            return mix(far, near, weight_of_product(alpha_of(near), shorts(255)));
        });
    }

    /// Replaces each colour, but not its alpha.
    template <class Change>
    HWY_INLINE void change(Change changed) {
        for_each_vector_of(shown_, [&](Place at) HWY_ATTR {
            const Color color = colors_.load(at);
            colors_.store(at, with_alpha_of(at_most_white(changed(at, color)), color));
        });
    }

    HWY_INLINE void add_light() {
        change([&](Place at, Color color) HWY_ATTR { return lighting_.lit(color, at); });
    }

    HWY_INLINE void add_shade() {
        // The tint in 16384ths, times half of the shade, is light in 8192ths.
        const Color bytes = all_of(shading_.tint);
        const Color tint = shifted_up<6>(bytes) + scaled(bytes, shorts(32768 / 4));
        change([&](Place at, Color color) HWY_ATTR {
            const Floats half_z = hn::Div(floats(0.5F), attributes_.q.at(at));
            const auto half_of = [&](const Ramp& shade) HWY_ATTR {
                return weight_from(
                    clamped(hn::Mul(shade.at(at), half_z), floats(0), floats(0.9999F)));
            };
            const Shorts red = half_of(attributes_.s);
            const Color light = shading_.colored
                                    ? product(tint, {hn::OddEven(half_of(attributes_.blue), red),
                                                     half_of(attributes_.green)})
                                    : scaled(tint, red);
            return product(shifted_up<2>(color), light);
        });
    }

    HWY_INLINE void add_glow() {
        sample(shading_.texture->glow.get(), second_);
        change([&](Place at, Color color) HWY_ATTR { return color + second_.load(at); });
    }

    /// The share of a surface that the fog leaves.
    [[nodiscard]] HWY_INLINE Shorts kept_by(const Fog& fog, Place at) const {
        const Floats z = hn::Div(floats(1), hn::Max(attributes_.q.at(at), floats(1e-7F)));
        const Floats depth =
            hn::Mul(z, hn::MulAdd(z, floats(fog.density_squared), floats(fog.density)));
        return weight_from(hn::Min(
            hn::Mul(floats(fog.clear), hn::Exp(kFloat, hn::Neg(hn::Min(depth, floats(20))))),
            floats(0.9999F)));
    }

    HWY_INLINE void add_fog(const Fog& fog) {
        const bool is_sky = shading_.source == Source::SkySide || shading_.source == Source::Clouds;
        const Color fog_color = all_of(fog_color_for(fog, shading_.blend));
        const Shorts of_sky = weight_from(floats(std::min(fog.sky_clear, 0.9999F)));
        change([&](Place at, Color color)
                   HWY_ATTR { return mix(fog_color, color, is_sky ? of_sky : kept_by(fog, at)); });
    }

    /// Fogs the texture and its light separately, as Frame::fogs_in_passes() describes.
    HWY_NOINLINE void add_light_and_fog(const Fog& fog) {
        const glm::uvec3 weights(fog.pass_color() * 32768.0F);
        const Color pass{as_shorts(words(weights.r | weights.b << 16)),
                         as_shorts(words(weights.g))};
        change([&](Place at, Color color) HWY_ATTR {
            const Shorts kept = kept_by(fog, at);
            const Color haze = pass - scaled(pass, kept);
            const Color first = scaled(color, kept) + scaled(haze, shorts(255));
            // This is in sixteenths, so that it is rounded only once.
            const Color second = scaled(shifted_up<4>(lighting_.lit(first, at)), kept) +
                                 product(shifted_up<4>(first), haze);
            return scaled(scaled(second, kept) + product(shifted_up<1>(second), haze),
                          shorts(32768 / 16));
        });
    }

    /// Stores `pixels(place, what is there)` under the blocks' masks.
    template <class Pixels>
    HWY_INLINE void write(BlockSet chosen, Pixels pixels) {
        const Block* blocks = blocks_;
        uint32_t* target = target_;
        for_each_vector_of(chosen, [&](Place at) HWY_ATTR {
            const Block block = blocks[at.block];
            uint32_t* out = target + index_of(block) * kBlockPixels + at.first;
            const Words old = hn::Load(kWord, out);
            const Words opaque = hn::Or(pixels(at, old), words(0xff000000));
            hn::Store(hn::IfThenElse(pixels_of(block, at.first), opaque, old), kWord, out);
        });
    }

    /// Drops the pixels whose alpha is not above `cut`. Returns the blocks that have pixels left.
    HWY_INLINE BlockSet cut_out(uint8_t cut) {
        BlockSet left = 0;
        Block* blocks = blocks_;
        for (size_t block = 0, count = attributes_.count; block < count; ++block) {
            PixelMask clear = 0;
            for (size_t first = 0; first < kBlockPixels; first += kLanes) {
                const Ints alpha =
                    hn::BitCast(kInt, hn::ShiftRight<24>(colors_.pixels.load({block, first})));
                clear |= bits_of(kInt, hn::Lt(alpha, ints(cut + 1)), first);
            }
            blocks[block] &= ~clear;
            left |= BlockSet{mask_of(blocks[block]) != 0} << block;
        }
        return left;
    }

    HWY_INLINE void blend() {
        const Shorts amount = shorts(shading_.amount);

        if (!is_translucent(shading_.blend)) {
            write(shown_, [&](Place at, Words) HWY_ATTR { return colors_.pixels.load(at); });
        } else if (is_additive(shading_.blend)) {
            const Shorts least_alpha = shorts(shading_.blend == Blend::Additive ? 255 : 0);
            write(shown_, [&](Place at, Words old) HWY_ATTR {
                const Color color = colors_.load(at);
                const Shorts weight =
                    weight_of_product(amount, hn::Max(alpha_of(color), least_alpha));
                return pack(at_most_white(unpack(old) + scaled(color, weight)));
            });
        } else {
            write(shown_, [&](Place at, Words old) HWY_ATTR {
                const Color color = colors_.load(at);
                return pack(mix(unpack(old), color, weight_of_product(amount, alpha_of(color))));
            });
        }
    }

    const Shading shading_;
    uint32_t* target_;
    Block* blocks_ = nullptr;

    BlockSet shown_ = 0;  ///< all but those that the alpha cut has emptied

    Attributes attributes_;
    Texturing texturing_;
    Lighting lighting_;
    Colors colors_, second_;
};

}  // namespace

void shade(const Shading& shading, std::span<Block> blocks, uint32_t* colors,
           const TriangleList* owners) {
    Shader(shading, colors).draw(blocks, owners);
}

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leafcast::soft {

HWY_EXPORT(shade);

void shade(const Shading& shading, std::span<Block> blocks, uint32_t* colors,
           const TriangleList* owners) {
    HWY_DYNAMIC_DISPATCH(shade)(shading, blocks, colors, owners);
}

}  // namespace leafcast::soft
#endif
