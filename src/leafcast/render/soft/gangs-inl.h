// Work on several blocks at once, one to each quad of a vector, with a channel at a time in 16-bit
// lanes. That is twice as many pixels to a vector as whole colours allow, and none is spent on an
// alpha that is not needed.
#if defined(LEAFCAST_SOFT_GANGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_GANGS_INL_H
#undef LEAFCAST_SOFT_GANGS_INL_H
#else
#define LEAFCAST_SOFT_GANGS_INL_H
#endif

#include "leafcast/render/soft/chunk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

/// kQuads blocks of a chunk, one after another.
struct Gang {
    size_t first;
};

/// Calls `work` for each gang that has any of the blocks.
template <class Work>
HWY_INLINE void for_each_gang_of(BlockSet blocks, Work work) {
    while (blocks != 0) {
        const size_t first = static_cast<size_t>(std::countr_zero(blocks)) / kQuads * kQuads;
        work(Gang{first});
        blocks &= ~(first_blocks(kQuads) << first);
    }
}

/// A number for each pixel of a gang.
struct Rows {
    Shorts even, odd;  ///< rows 0 and 2 of each block, and rows 1 and 3
};

/// Each channel is saturated() from Rows. Writes each of the gang's blocks as 16 pixels at
/// `address(block)`.
template <class Address>
HWY_INLINE void store_pixels(Gang gang, Bytes red, Bytes green, Bytes blue, Bytes alpha,
                             Address address) {
    const auto rg = interleaved<uint8_t>(red, green);
    const auto ba = interleaved<uint8_t>(blue, alpha);
    const auto even = interleaved<uint16_t>(rg[0], ba[0]);
    const auto odd = interleaved<uint16_t>(rg[1], ba[1]);
    const auto pixels = quads_in_turn(even[0], odd[0], even[1], odd[1]);
    std::array<uint32_t*, kQuads> blocks{};
    for (size_t quad = 0; quad < kQuads; ++quad) blocks[quad] = address(gang.first + quad);
    for (size_t i = 0; i < pixels.size(); ++i)
        hn::Store(pixels[i], kWord, blocks[i * kLanes / kBlockPixels] + i * kLanes % kBlockPixels);
}

/// Two 16-bit numbers, each of which changes evenly across each block of a chunk.
class Slopes {
public:
    /// For a vector of blocks: the numbers at their first pixels, and the steps across and down.
    template <class Vector>
    HWY_INLINE void set(size_t block, Vector corner, Vector dx, Vector dy) {
        alignas(64) static constexpr auto kOrder = [] {
            std::array<int32_t, kLanes> order{};
            for (size_t i = 0; i < kLanes; ++i) order[slot_of(i)] = static_cast<int32_t>(i);
            return order;
        }();
        const auto store = [&](Vector values, Part part) HWY_ATTR {
            hn::Store(
                hn::TableLookupLanes(as_words(values), hn::SetTableIndices(kWord, kOrder.data())),
                kWord, parts_ + kParts * block + part * kLanes);
        };
        store(corner, kCorner);
        store(dx, kAcross);
        store(dy, kDown);
    }

    /// Both numbers at a vector of pixels, with a pixel to each 32 bits.
    [[nodiscard]] HWY_INLINE Shorts both_at(Place at) const {
        const uint32_t* own = vector_of(at.block) + slot_of(at.block);
        const auto of = [&](Part part) HWY_ATTR { return as_shorts(words(own[part * kLanes])); };
        return hn::Add(hn::Add(of(kCorner),
                               hn::Mul(of(kAcross), both_halves<0>(as_shorts(pixel_x(at.first))))),
                       hn::Mul(of(kDown), both_halves<0>(as_shorts(pixel_y(at.first)))));
    }

    /// The number in the low half or the one in the high half, at each pixel of a gang.
    template <int kHalf>
    [[nodiscard]] HWY_INLINE Rows one_at(Gang gang) const {
        alignas(16) static constexpr int16_t kX[] = {0, 1, 2, 3, 0, 1, 2, 3};
        alignas(16) static constexpr int16_t kY[] = {0, 0, 0, 0, 2, 2, 2, 2};
        static constexpr uint32_t kBytes[] = {
            0x01000100 + 0x02020202 * kHalf, 0x05040504 + 0x02020202 * kHalf,
            0x09080908 + 0x02020202 * kHalf, 0x0d0c0d0c + 0x02020202 * kHalf};
        const Shorts bytes = as_shorts(words(kBytes[gang.first / kQuads % 4]));
        const auto of = [&](Part part) HWY_ATTR {
            return hn::TableLookupBytes(hn::Load(kWord, vector_of(gang.first) + part * kLanes),
                                        bytes);
        };
        const Shorts dy = of(kDown);
        const Shorts even =
            hn::Add(hn::Add(of(kCorner), hn::Mul(of(kAcross), hn::LoadDup128(kShort, kX))),
                    hn::Mul(dy, hn::LoadDup128(kShort, kY)));
        return {even, hn::Add(even, dy)};
    }

private:
    enum Part : size_t { kCorner, kAcross, kDown, kParts };

    /// A block's numbers are kept in the quad in which its gang will need them.
    static constexpr size_t slot_of(size_t block) {
        return block % kQuads * 4 + block / kQuads % 4;
    }

    [[nodiscard]] const uint32_t* vector_of(size_t block) const {
        return parts_ + kParts * (block / kLanes * kLanes);
    }

    /// Each vector of blocks has a vector of each Part.
    alignas(64) uint32_t parts_[kParts * kChunkBlocks];
};

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
