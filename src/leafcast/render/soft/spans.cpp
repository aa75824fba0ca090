#include "leafcast/render/soft/spans.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "leafcast/render/soft/spans.cpp"
#include <hwy/foreach_target.h>

#include "leafcast/render/soft/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {
namespace {

/// Blocks are scanned sixteen at a time, which is two columns.
constexpr size_t kGroup = size_t{2} * kBlocksAColumn;

/// The first pixel of each row's span and the one after its last. Entry 8r + b is row r of the
/// blocks in row b, so that a vector holds like rows of several blocks.
struct Spans {
    alignas(64) int32_t left[kBandRows];
    alignas(64) int32_t right[kBandRows];
    /// For each row of blocks, the stretch that all four of its rows cover.
    alignas(64) int32_t inner_left[kBlocksAColumn];
    alignas(64) int32_t inner_right[kBlocksAColumn];
};

HWY_INLINE Floats row_centres(size_t entry) {
    const Ints number = hn::Add(pixel_numbers(0), ints(static_cast<int32_t>(entry)));
    const Ints row = hn::Add(hn::ShiftLeft<2>(hn::And(number, ints(7))), hn::ShiftRight<3>(number));
    return hn::Add(hn::ConvertTo(kFloat, row), floats(0.5F));
}

// Each edge has a say only in its own rows. Compilers leave corners a little off their lines, and
// a short edge taken as a whole line would shave the rest of the polygon.
HWY_INLINE void walk_edges(const Outline& outline, float top, Spans& spans) {
    constexpr size_t kVectors = kBandRows / kLanes;
    constexpr float kFar = 1e6F;
    Floats left[kVectors];
    Floats right[kVectors];
    for (size_t i = 0; i < kVectors; ++i) {
        left[i] = floats(kFar);
        right[i] = floats(-kFar);
    }
    const float bleed = outline.bleed;
    vec2 previous = outline.points.back();
    for (const vec2 point : outline.points) {
        // An edge is always walked from its upper end, so that the polygon across the edge gets the
        // same numbers.
        const vec2 upper = point.y < previous.y ? point : previous;
        const vec2 lower = point.y < previous.y ? previous : point;
        previous = point;
        if (lower.y + bleed < top || upper.y - bleed > top + kBandRows ||
            lower.y - upper.y < 1e-20F)
            continue;

        const float slope = (lower.x - upper.x) / (lower.y - upper.y);
        const Floats spread = floats(bleed * std::abs(slope));
        const Floats least = floats(std::min(upper.x, lower.x));
        const Floats most = floats(std::max(upper.x, lower.x));
        for (size_t i = 0; i < kVectors; ++i) {
            const Floats y = hn::Add(row_centres(i * kLanes), floats(top));
            const auto crosses =
                hn::And(hn::Ge(y, floats(upper.y - bleed)), hn::Lt(y, floats(lower.y + bleed)));
            const Floats x =
                hn::MulAdd(hn::Sub(y, floats(upper.y)), floats(slope), floats(upper.x));
            left[i] = hn::IfThenElse(
                crosses, hn::Min(left[i], clamped(hn::Sub(x, spread), least, most)), left[i]);
            right[i] = hn::IfThenElse(
                crosses, hn::Max(right[i], clamped(hn::Add(x, spread), least, most)), right[i]);
        }
    }
    for (size_t i = 0; i < kVectors; ++i) {
        hn::Store(hn::ConvertTo(kInt, hn::Ceil(hn::Sub(left[i], floats(0.5F + bleed)))), kInt,
                  spans.left + i * kLanes);
        hn::Store(hn::ConvertTo(kInt, hn::Ceil(hn::Sub(right[i], floats(0.5F - bleed)))), kInt,
                  spans.right + i * kLanes);
    }
    for (size_t i = 0; i < kBlocksAColumn; ++i) {
        const auto rows = [&](const int32_t* ends) {
            return std::array{ends[i], ends[i + 8], ends[i + 16], ends[i + 24]};
        };
        spans.inner_left[i] = std::ranges::max(rows(spans.left));
        spans.inner_right[i] = std::ranges::min(rows(spans.right));
    }
}

/// One row's span ends for the blocks of a group from `first` on.
template <class Tag>
HWY_INLINE Ints ends_for(Tag tag, const int32_t* row, size_t first) {
    if constexpr (kLanes == kGroup) {
        const auto column = hn::Load(hn::Half<Tag>(), row);
        return hn::Combine(tag, column, column);
    } else {
        return hn::Load(tag, row + first % kBlocksAColumn);
    }
}

/// The pixels that the spans cover in blocks whose left edges are at `x`.
HWY_INLINE Words covered(const Spans& spans, Ints x, size_t first) {
    const auto is_cut =
        hn::Or(hn::Lt(x, ends_for(kInt, spans.inner_left, first)),
               hn::Gt(hn::Add(x, ints(kBlockSide)), ends_for(kInt, spans.inner_right, first)));
    if (hn::AllFalse(kInt, is_cut)) return words(kWholeBlock);
    Words mask = hn::Zero(kWord);
    for (size_t row = 0; row < kBlockSide; ++row) {
        const Words whole_row = words(0xfU << kBlockSide * row);
        const auto from = [&](const int32_t* ends) HWY_ATTR {
            const Ints offset = hn::Sub(ends_for(kInt, ends + row * kBlocksAColumn, first), x);
            return hn::Shl(whole_row, as_words(clamped(offset, ints(0), ints(kBlockSide))));
        };
        mask = hn::Or(mask, hn::And(whole_row, hn::AndNot(from(spans.right), from(spans.left))));
    }
    return mask;
}

/// Writes the chosen blocks, and perhaps a vector's worth after them. Returns how many.
HWY_INLINE size_t list(Words blocks, WordMask chosen, Block* out) {
    if constexpr (kLanes == kGroup) {
        hn::StoreU(hn::Compress(blocks, chosen), kWord, out);
    } else {
        // Without AVX-512, Highway's Compress copies a table of 1 KB at each call.
        static constexpr auto kOrders = [] {
            std::array<uint32_t, 256> orders{};  // a lane's number in each four bits
            for (uint32_t bits = 0; bits < orders.size(); ++bits) {
                for (uint32_t lane = 8; lane-- > 0;) {
                    if ((bits >> lane & 1U) != 0) orders[bits] = orders[bits] << 4 | lane;
                }
            }
            return orders;
        }();
        const Words order = hn::Shr(words(kOrders[bits_of(kWord, chosen, 0)]),
                                    as_words(hn::ShiftLeft<2>(pixel_numbers(0))));
        hn::StoreU(hn::TableLookupLanes(
                       blocks, hn::IndicesFromVec(kWord, hn::And(order, words(kLanes - 1)))),
                   kWord, out);
    }
    return hn::CountTrue(kWord, chosen);
}

HWY_INLINE bool all_taken(const PixelMask* open) {
    Words any = hn::Zero(kWord);
    for (size_t i = 0; i < kGroup; i += kLanes) any = hn::Or(any, hn::Load(kWord, open + i));
    return hn::AllTrue(kWord, hn::Eq(any, hn::Zero(kWord)));
}

}  // namespace

size_t scan_spans(const Outline& outline, uint32_t top, PixelMask* open, Claim claim, Block* out) {
    size_t group = size_t{outline.columns.first} * kBlocksAColumn;
    const size_t end = size_t{outline.columns.end} * kBlocksAColumn;
    // Most hidden polygons end here, before their edges are looked at.
    while (group < end && all_taken(open + group)) group += kGroup;
    if (group >= end) return 0;

    Spans spans;
    walk_edges(outline, static_cast<float>(top), spans);
    size_t count = 0;
    for (; group < end; group += kGroup) {
        if (all_taken(open + group)) continue;
        for (size_t first = 0; first < kGroup; first += kLanes) {
            const Ints index = hn::Add(pixel_numbers(first), ints(static_cast<int32_t>(group)));
            const Words free = hn::Load(kWord, open + group + first);
            const Words mine =
                hn::And(free, covered(spans, hn::ShiftLeft<2>(hn::ShiftRight<3>(index)), first));
            if (claim == Claim::Take) hn::Store(hn::Xor(free, mine), kWord, open + group + first);
            count += list(hn::Or(hn::ShiftLeft<16>(as_words(index)), mine),
                          hn::Ne(mine, hn::Zero(kWord)), out + count);
        }
    }
    return count;
}

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leafcast::soft {

HWY_EXPORT(scan_spans);

size_t scan_spans(const Outline& outline, uint32_t top, PixelMask* open, Claim claim, Block* out) {
    return HWY_DYNAMIC_DISPATCH(scan_spans)(outline, top, open, claim, out);
}

}  // namespace leafcast::soft
#endif
