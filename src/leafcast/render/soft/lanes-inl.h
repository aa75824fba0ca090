// What the kernels share. Highway compiles this once for each instruction set, hence the guard.
#if defined(LEAFCAST_SOFT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LEAFCAST_SOFT_LANES_INL_H
#undef LEAFCAST_SOFT_LANES_INL_H
#else
#define LEAFCAST_SOFT_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstring>

#include "leafcast/render/soft/blocks.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A block takes one vector, two or four.
using FloatTag = hn::CappedTag<float, kBlockPixels>;
using IntTag = hn::Rebind<int32_t, FloatTag>;
using WordTag = hn::Rebind<uint32_t, FloatTag>;
using ShortTag = hn::Repartition<int16_t, FloatTag>;
using UShortTag = hn::Repartition<uint16_t, FloatTag>;
using ByteTag = hn::Repartition<uint8_t, FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Words = hn::Vec<WordTag>;
using Shorts = hn::Vec<ShortTag>;
using Bytes = hn::Vec<ByteTag>;
using WordMask = hn::Mask<WordTag>;
inline constexpr FloatTag kFloat{};
inline constexpr IntTag kInt{};
inline constexpr WordTag kWord{};
inline constexpr ShortTag kShort{};
inline constexpr UShortTag kUShort{};
inline constexpr ByteTag kByte{};
inline constexpr size_t kLanes = hn::MaxLanes(kFloat);
/// A quad is 16 bytes of a vector. Shuffles within quads are the cheap ones.
inline constexpr size_t kQuads = kLanes / 4;

HWY_INLINE Floats floats(float value) {
    return hn::Set(kFloat, value);
}
HWY_INLINE Ints ints(int32_t value) {
    return hn::Set(kInt, value);
}
HWY_INLINE Words words(uint32_t value) {
    return hn::Set(kWord, value);
}
HWY_INLINE Shorts shorts(int value) {
    return hn::Set(kShort, static_cast<int16_t>(value));
}
template <class Vector>
HWY_INLINE Words as_words(Vector vector) {
    return hn::BitCast(kWord, vector);
}
template <class Vector>
HWY_INLINE Shorts as_shorts(Vector vector) {
    return hn::BitCast(kShort, vector);
}

template <int kBits>
HWY_INLINE Shorts unsigned_shift_right(Shorts value) {
    return as_shorts(hn::ShiftRight<kBits>(hn::BitCast(kUShort, value)));
}

/// Converts whole numbers from 0 to 2^23, in fewer steps than a conversion that takes any.
HWY_INLINE Ints whole_part(Floats number) {
    const Floats bias = floats(1 << 23);
    return hn::BitCast(kInt, hn::Xor(hn::Add(number, bias), bias));
}

/// Of `count` pixels from `start` on, how many have their centres before that place.
HWY_INLINE Words first_pixel_from(Floats place, float start, float count) {
    const Floats pixel = hn::Sub(hn::Ceil(hn::Sub(place, floats(0.5F))), floats(start));
    // Comparing first turns NaN into 0.
    return as_words(
        whole_part(hn::Min(hn::IfThenElseZero(hn::Gt(pixel, floats(0)), pixel), floats(count))));
}

/// The low 16 bits of each, in one word.
template <class Vector>
HWY_INLINE Words halves_of(Vector low, Vector high) {
    return as_words(hn::OddEven(as_shorts(hn::ShiftLeft<16>(as_words(high))), as_shorts(low)));
}

template <class Vector>
HWY_INLINE Vector clamped(Vector value, Vector low, Vector high) {
    return hn::Min(hn::Max(value, low), high);
}

/// The four words at each of `address(0)`, `address(1)`... side by side.
template <class Tag, class Address>
HWY_INLINE hn::Vec<Tag> load_quads(Tag tag, Address address, size_t first = 0) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::LoadU(tag, address(first));
    } else {
        constexpr hn::Half<Tag> kHalf;
        return hn::Combine(tag, load_quads(kHalf, address, first + hn::MaxLanes(kHalf) / 4),
                           load_quads(kHalf, address, first));
    }
}

/// The inverse of load_quads().
template <class Tag, class Address>
HWY_INLINE void store_quads(hn::Vec<Tag> quads, Tag tag, Address address, size_t first = 0) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::StoreU(quads, tag, address(first));
    } else {
        constexpr hn::Half<Tag> kHalf;
        store_quads(hn::LowerHalf(kHalf, quads), kHalf, address, first);
        store_quads(hn::UpperHalf(kHalf, quads), kHalf, address, first + hn::MaxLanes(kHalf) / 4);
    }
}

/// The lanes of both in turn, from the lower half of each quad and then from the upper.
template <class Lane, class Vector>
HWY_INLINE std::array<Words, 2> interleaved(Vector a, Vector b) {
    constexpr hn::Repartition<Lane, WordTag> kTag;
    return {as_words(hn::InterleaveLower(kTag, hn::BitCast(kTag, a), hn::BitCast(kTag, b))),
            as_words(hn::InterleaveUpper(kTag, hn::BitCast(kTag, a), hn::BitCast(kTag, b)))};
}

/// In each quad, four rows of four words become four columns.
HWY_INLINE std::array<Words, 4> transposed(Words a, Words b, Words c, Words d) {
    const auto ab = interleaved<uint32_t>(a, b);
    const auto cd = interleaved<uint32_t>(c, d);
    const auto left = interleaved<uint64_t>(ab[0], cd[0]);
    const auto right = interleaved<uint64_t>(ab[1], cd[1]);
    return {left[0], left[1], right[0], right[1]};
}

/// The numbers, within their block, of the pixels in the vector that starts at pixel `first`.
HWY_INLINE Ints pixel_numbers(size_t first) {
    alignas(64) static constexpr int32_t kNumbers[] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                       8, 9, 10, 11, 12, 13, 14, 15};
    return hn::Load(kInt, kNumbers + first);
}
HWY_INLINE Ints pixel_x(size_t first) {
    return hn::And(pixel_numbers(first), ints(3));
}
HWY_INLINE Ints pixel_y(size_t first) {
    return hn::ShiftRight<2>(pixel_numbers(first));
}

/// How much a value is greater at each of those pixels than at the block's first.
HWY_INLINE Floats steps_of(const Gradient& value, size_t first) {
    return hn::MulAdd(hn::ConvertTo(kFloat, pixel_x(first)), floats(value.dx),
                      hn::Mul(hn::ConvertTo(kFloat, pixel_y(first)), floats(value.dy)));
}

/// The lanes that a block's mask has, in the vector that starts at pixel `first`.
HWY_INLINE WordMask pixels_of(Block block, size_t first) {
    alignas(64) static constexpr uint32_t kBits[] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                     0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                     0x1000, 0x2000, 0x4000, 0x8000};
    return hn::TestBit(words(block), hn::Load(kWord, kBits + first));
}

/// The inverse of pixels_of().
template <class Tag>
HWY_INLINE PixelMask bits_of(Tag tag, hn::Mask<Tag> pixels, size_t first) {
    uint8_t bytes[8] = {};
    hn::StoreMaskBits(tag, pixels, bytes);
    uint16_t bits = 0;
    std::memcpy(&bits, bytes, sizeof(bits));
    return PixelMask{bits} << first;
}

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
