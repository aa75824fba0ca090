// Shading works on a chunk of blocks at a time, in short passes over arrays that stay in the
// first-level cache. Some passes have a pixel in each lane, and some a block.
#if defined(LEAFCAST_SOFT_CHUNK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_CHUNK_INL_H
#undef LEAFCAST_SOFT_CHUNK_INL_H
#else
#define LEAFCAST_SOFT_CHUNK_INL_H
#endif

#include <bit>

#include "leafcast/render/soft/color-inl.h"
#include "leafcast/render/soft/shade.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

inline constexpr size_t kChunkBlocks = 64;

template <class T>
struct PerBlock {
    alignas(64) T values[kChunkBlocks];

    T operator[](size_t block) const { return values[block]; }
};

/// Names the vector of a chunk's block that starts at one of its pixels.
struct Place {
    size_t block, first;

    [[nodiscard]] size_t pixel() const { return block * kBlockPixels + first; }
};

struct PerPixel {
    alignas(64) uint32_t values[kChunkBlocks * kBlockPixels];

    [[nodiscard]] HWY_INLINE Words load(Place at) const {
        return hn::Load(kWord, values + at.pixel());
    }
    template <class Vector>
    HWY_INLINE void store(Place at, Vector vector) {
        hn::Store(as_words(vector), kWord, values + at.pixel());
    }
};

struct Colors {
    PerPixel pixels;

    [[nodiscard]] HWY_INLINE Color load(Place at) const { return unpack(pixels.load(at)); }
    HWY_INLINE void store(Place at, Color color) { pixels.store(at, pack(color)); }
};

template <class Work>
HWY_INLINE void for_each_vector(size_t blocks, Work work) {
    for (size_t block = 0; block < blocks; ++block) {
        for (size_t first = 0; first < kBlockPixels; first += kLanes) work(Place{block, first});
    }
}

/// Some of a chunk's blocks, a bit each.
using BlockSet = uint64_t;
static_assert(kChunkBlocks == 64);

template <class Work>
HWY_INLINE void for_each_vector_of(BlockSet blocks, Work work) {
    for (; blocks != 0; blocks &= blocks - 1) {
        const auto block = static_cast<size_t>(std::countr_zero(blocks));
        for (size_t first = 0; first < kBlockPixels; first += kLanes) work(Place{block, first});
    }
}

/// A gradient's values at a chunk's pixels.
struct Ramp {
    PerBlock<float> corners;
    Floats steps[kBlockPixels / kLanes];

    HWY_INLINE void set_slope(const Gradient& value) {
        for (size_t first = 0; first < kBlockPixels; first += kLanes)
            steps[first / kLanes] = steps_of(value, first);
    }

    /// For a vector of blocks from `block` on, whose first pixels are at (x, y). Returns the
    /// values at their centres.
    HWY_INLINE Floats set_corners(const Gradient& value, size_t block, Floats x, Floats y) {
        const Floats corner =
            hn::MulAdd(x, floats(value.dx), hn::MulAdd(y, floats(value.dy), floats(value.at)));
        hn::Store(corner, kFloat, corners.values + block);
        return hn::Add(corner, floats(1.5F * (value.dx + value.dy)));
    }

    [[nodiscard]] HWY_INLINE Floats at(Place place) const {
        return hn::Add(floats(corners[place.block]), steps[place.first / kLanes]);
    }
};

/// A vector of blocks, as seen from their centres.
struct Centres {
    size_t block;  ///< the first, in the chunk
    Floats x, y;   ///< of their first pixels
    Floats z;
};

/// Whether depth changes so little across them that what is linear in space is so on the screen.
/// The error shows sooner at the edge of a texel than in what is `blended`.
HWY_INLINE hn::Mask<FloatTag> is_nearly_even(const Gradient& q, const Centres& at,
                                             bool blended = true) {
    const float most_depth_change = blended ? 0.03F : 0.01F;
    return hn::Lt(hn::Mul(at.z, floats(std::abs(q.dx) + std::abs(q.dy))),
                  floats(most_depth_change));
}

/// An attribute at the centres of blocks, and how it changes from pixel to pixel there.
struct Local {
    Floats value, dx, dy;
};

HWY_INLINE Local localise(Ramp& ramp, const Gradient& times_q, const Gradient& q,
                          const Centres& at) {
    const Floats value = hn::Mul(ramp.set_corners(times_q, at.block, at.x, at.y), at.z);
    return {value, hn::Mul(hn::NegMulAdd(value, floats(q.dx), floats(times_q.dx)), at.z),
            hn::Mul(hn::NegMulAdd(value, floats(q.dy), floats(times_q.dy)), at.z)};
}

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
