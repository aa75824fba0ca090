// What varies across a chunk's blocks, whether they are of one polygon or of many triangles.
#if defined(LEAFCAST_SOFT_ATTRIBUTES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_ATTRIBUTES_INL_H
#undef LEAFCAST_SOFT_ATTRIBUTES_INL_H
#else
#define LEAFCAST_SOFT_ATTRIBUTES_INL_H
#endif

#include <algorithm>

#include "leafcast/render/soft/chunk-inl.h"
#include "leafcast/render/soft/corners-inl.h"
#include "leafcast/render/soft/shade.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

/// The pixels from the centre of a block's first pixel to the block's own, both across and down.
inline constexpr float kToCentre = 1.5F;

/// A value that is linear across each block of a chunk.
struct Ramp {
    PerBlock<float> centres, dx, dy;

    [[nodiscard]] HWY_INLINE Floats at(Place place) const {
        const auto from_centre = [](Ints pixel) HWY_ATTR {
            return hn::Sub(hn::ConvertTo(kFloat, pixel), floats(kToCentre));
        };
        return hn::MulAdd(floats(dy[place.block]), from_centre(pixel_y(place.first)),
                          hn::MulAdd(floats(dx[place.block]), from_centre(pixel_x(place.first)),
                                     floats(centres[place.block])));
    }
};

/// An attribute at the centres of a vector of blocks, and how it changes from pixel to pixel there.
struct Local {
    Floats value, dx, dy;

    /// The most that the value changes over one pixel across and one down.
    [[nodiscard]] HWY_INLINE Floats spread() const { return hn::Add(hn::Abs(dx), hn::Abs(dy)); }
    [[nodiscard]] HWY_INLINE Floats to_first_pixel(Floats from) const {
        return hn::NegMulAdd(floats(kToCentre), hn::Add(dx, dy), from);
    }
};

/// The interpolated attributes of a chunk. Its ramps have the names of a Shading's gradients.
class Attributes {
public:
    size_t count = 0;    ///< of blocks
    BlockSet whole = 0;  ///< the blocks that have all their pixels
    Ramp q, u, v, s, t, green, blue;

    /// Sets the slopes once for all the chunks of one polygon, none of which has more than
    /// `blocks`.
    HWY_INLINE void set_slopes(const Shading& shading, size_t blocks) {
        for_each_ramp(shading, [&](Ramp& ramp, Gradient value) HWY_ATTR {
            for (size_t block = 0; block < blocks; block += kLanes) {
                ramp.dx.store(block, floats(value.dx));
                ramp.dy.store(block, floats(value.dy));
            }
        });
    }

    HWY_INLINE void place_on_polygon(const Shading& shading, std::span<const Block> blocks) {
        for_each_centre(blocks, [&](size_t block, Floats x, Floats y) HWY_ATTR {
            for_each_ramp(shading, [&](Ramp& ramp, const Gradient& value) HWY_ATTR {
                ramp.centres.store(
                    block, hn::MulAdd(x, ramp.dx.load(block),
                                      hn::MulAdd(y, ramp.dy.load(block), floats(value.at))));
            });
            set_depth(block, floats(shading.least_q));
        });
    }

    /// `owners` has the triangle of each block.
    HWY_NOINLINE void place_on_triangles(const Shading& shading, std::span<const Block> blocks,
                                         const TriangleList& owners) {
        const bool is_textured = shading.texture != nullptr;
        const bool is_colored = shading.colored;
        const ScreenPoint* points = owners.points;
        for_each_centre(blocks, [&](size_t block, Floats x, Floats y) HWY_ATTR {
            const auto triangle = [&](size_t lane) -> const MeshTriangle& {
                return *owners.triangles[block + lane];
            };
            const std::array<Corner, 3> at = load_corners(points, triangle);
            const PlaneFit fit(at);
            const Floats across = hn::Sub(hn::Add(x, floats(0.5F)), at[0].x);
            const Floats down =
                hn::Sub(hn::Add(y, floats(static_cast<float>(owners.top) + 0.5F)), at[0].y);
            const auto set = [&](Ramp& ramp, auto value_at) HWY_ATTR {
                const Floats first = value_at(0);
                const PlaneFit::Slope slope = fit.through(first, value_at(1), value_at(2));
                ramp.centres.store(block,
                                   hn::MulAdd(across, slope.dx, hn::MulAdd(down, slope.dy, first)));
                ramp.dx.store(block, slope.dx);
                ramp.dy.store(block, slope.dy);
            };
            set(q, [&](size_t i) HWY_ATTR { return at[i].q; });
            set_depth(block, hn::Min(at[0].q, hn::Min(at[1].q, at[2].q)));

            // The second half of each corner has its uv, shade and colour.
            const std::array paint{load_corner(points, triangle, 0, 1),
                                   load_corner(points, triangle, 1, 1),
                                   load_corner(points, triangle, 2, 1)};
            const auto set_part = [&](Ramp& ramp, size_t part) HWY_ATTR {
                set(ramp, [&](size_t i) HWY_ATTR { return hn::Mul(paint[i][part], at[i].q); });
            };
            const auto set_channel = [&](Ramp& ramp, int shift) HWY_ATTR {
                set(ramp, [&](size_t i) HWY_ATTR {
                    const Ints byte = hn::And(
                        hn::ShiftRightSame(hn::BitCast(kInt, paint[i][3]), shift), ints(255));
                    return hn::Mul(hn::ConvertTo(kFloat, byte),
                                   hn::Mul(hn::Mul(paint[i][2], at[i].q), floats(1.0F / 255)));
                });
            };
            if (is_textured) {
                set_part(u, 0);
                set_part(v, 1);
            }
            if (!is_colored) return set_part(s, 2);
            set_channel(s, 16);
            set_channel(green, 8);
            set_channel(blue, 0);
        });
    }

    /// Divides one of the ramps by q, which gives the attribute itself and its derivatives.
    [[nodiscard]] HWY_INLINE Local local(const Ramp& ramp, size_t block) const {
        const Floats z = z_.load(block);
        const Floats value = hn::Mul(ramp.centres.load(block), z);
        return {value, hn::Mul(hn::NegMulAdd(value, q.dx.load(block), ramp.dx.load(block)), z),
                hn::Mul(hn::NegMulAdd(value, q.dy.load(block), ramp.dy.load(block)), z)};
    }

    /// Whether depth changes so little across those blocks that what is linear in space is so on
    /// the screen. The error shows sooner at the edge of a texel than in what is `blended`.
    [[nodiscard]] HWY_INLINE hn::Mask<FloatTag> are_nearly_even(size_t block,
                                                                bool blended = true) const {
        return hn::Lt(depth_changes_.load(block), floats(blended ? 0.03F : 0.01F));
    }

    [[nodiscard]] HWY_INLINE Floats z_at(Place at) const { return hn::Div(floats(1), q.at(at)); }

private:
    /// Calls `work(ramp, gradient)` for each of a polygon's gradients.
    template <class Work>
    HWY_INLINE void for_each_ramp(const Shading& shading, Work work) {
        work(q, shading.q);
        work(u, shading.u);
        work(v, shading.v);
        work(s, shading.s);
        work(t, shading.t);
        if (!shading.colored) return;
        work(green, shading.green);
        work(blue, shading.blue);
    }

    /// Calls `work(block, x, y)` for each vector of blocks, in pixels from the band's first.
    template <class Work>
    HWY_INLINE void for_each_centre(std::span<const Block> blocks, Work work) {
        BlockSet covered = 0;
        for (size_t block = 0; block < blocks.size(); block += kLanes) {
            const Words listed = hn::LoadU(kWord, blocks.data() + block);
            add(covered, block, kWord,
                hn::Eq(hn::And(listed, words(kWholeBlock)), words(kWholeBlock)));
            const Ints index = hn::BitCast(kInt, hn::ShiftRight<16>(listed));
            const auto centre = [](Ints before) HWY_ATTR {
                return hn::MulAdd(hn::ConvertTo(kFloat, before), floats(kBlockSide),
                                  floats(kToCentre));
            };
            work(block, centre(hn::ShiftRight<3>(index)),
                 centre(hn::And(index, ints(kBlocksAColumn - 1))));
        }
        count = blocks.size();
        whole = covered;
    }

    /// The centre of a block on a polygon's edge may lie past the plane's horizon.
    HWY_INLINE void set_depth(size_t block, Floats least_q) {
        const Floats z =
            hn::Div(floats(1), hn::Max(q.centres.load(block), hn::Mul(floats(0.5F), least_q)));
        z_.store(block, z);
        depth_changes_.store(
            block, hn::Mul(z, hn::Add(hn::Abs(q.dx.load(block)), hn::Abs(q.dy.load(block)))));
    }

    PerBlock<float> z_,
        depth_changes_;  ///< z at each centre, and the share of it by which it changes over a pixel
};

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
