#include "leafcast/render/soft/triangles.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "leafcast/render/soft/triangles.cpp"
#include <hwy/foreach_target.h>

#include "leafcast/render/soft/corners-inl.h"

HWY_BEFORE_NAMESPACE();
namespace leafcast::soft::HWY_NAMESPACE {
namespace {

template <class T>
struct PerLane {
    alignas(64) T values[kLanes];

    HWY_INLINE explicit PerLane(hn::Vec<hn::Rebind<T, FloatTag>> vector) {
        hn::Store(vector, hn::Rebind<T, FloatTag>(), values);
    }
    T operator[](size_t lane) const { return values[lane]; }
};

HWY_INLINE void put_in_order(Corner& upper, Corner& lower) {
    const auto swaps = hn::Lt(lower.y, upper.y);
    for (const auto part : {&Corner::x, &Corner::y, &Corner::depth}) {
        const Floats was = upper.*part;
        upper.*part = hn::IfThenElse(swaps, lower.*part, was);
        lower.*part = hn::IfThenElse(swaps, was, lower.*part);
    }
}

/// A vector of triangles, with their corners a, b and c from the top down.
class Scanner {
public:
    HWY_INLINE Scanner(const std::array<Corner, 3>& at, PlaneFit::Slope depth,
                       const TriangleTarget& target)
        : a_x_(at[0].x),
          a_y_(at[0].y),
          b_x_(at[1].x),
          b_y_(at[1].y),
          c_y_(at[2].y),
          ab_(slope_of(at[0], at[1])),
          ac_(slope_of(at[0], at[2])),
          bc_(slope_of(at[1], at[2])),
          a_depth_(at[0].depth),
          depth_dx_(depth.dx),
          depth_dy_(depth.dy),
          left_(first_after(hn::Min(at[0].x, hn::Min(at[1].x, at[2].x)), 0, target.width)),
          right_(first_after(hn::Max(at[0].x, hn::Max(at[1].x, at[2].x)), 0, target.width)),
          top_(first_after(at[0].y, target.top, target.rows)),
          bottom_(first_after(at[2].y, target.top, target.rows)) {}

    /// Scans the first `triangles.size()` lanes. Lists their blocks after the first `count`, and
    /// returns how many there then are.
    [[nodiscard]] HWY_INLINE size_t scan(std::span<const MeshTriangle> triangles,
                                         const TriangleTarget& target, size_t count) const {
        const auto visit = [&](size_t lane, uint32_t column, uint32_t row,
                               const BlockSpans& spans) HWY_ATTR {
            const uint32_t index = column * kBlocksAColumn + row;
            const PixelMask won =
                claim(lane, spans, column * kBlockSide, target.depths + index * kBlockPixels);
            target.blocks[count] = make_block(index, won);
            target.owners[count] = &triangles[lane];
            count += won != 0 ? 1U : 0U;
        };
        for (size_t lane = 0; lane < triangles.size(); ++lane) {
            // Most have two blocks by two at most. A list of those saves the branches that loops so
            // short would miss.
            std::array<Visit, 4 * kLanes> visits;
            size_t listed = 0;
            for (; lane < triangles.size() && is_small(lane); ++lane)
                listed += list_small(lane, &visits[listed]);
            for (const Visit& each : std::span(visits).first(listed))
                visit(each.lane, each.column, each.row,
                      spans_at(each.lane, target.top + each.row * kBlockSide));
            if (lane == triangles.size()) break;

            for (uint32_t row = top_[lane] / kBlockSide; row * kBlockSide < bottom_[lane]; ++row) {
                const BlockSpans spans = spans_at(lane, target.top + row * kBlockSide);
                for (uint32_t column = left_[lane] / kBlockSide; column * kBlockSide < right_[lane];
                     ++column)
                    visit(lane, column, row, spans);
            }
        }
        return count;
    }

private:
    struct Visit {
        uint16_t column;
        uint8_t row, lane;
    };

    /// Where the rows of some pixels meet two of the edges, in either order.
    struct Spans {
        Floats one, other;
        Floats depth;  ///< under corner a
    };
    using BlockSpans = std::array<Spans, kBlockPixels / kLanes>;

    [[nodiscard]] HWY_INLINE bool is_small(size_t lane) const {
        return std::max(right_[lane] - left_[lane] / kBlockSide * kBlockSide,
                        bottom_[lane] - top_[lane] / kBlockSide * kBlockSide) <= 2 * kBlockSide;
    }

    /// Lists the one, two or four blocks of a small triangle, and returns how many.
    HWY_INLINE size_t list_small(size_t lane, Visit* out) const {
        const uint32_t column = left_[lane] / kBlockSide;
        const uint32_t row = top_[lane] / kBlockSide;
        const size_t is_wide = right_[lane] > (column + 1) * kBlockSide ? 1 : 0;
        const size_t is_tall = bottom_[lane] > (row + 1) * kBlockSide ? 1 : 0;
        const auto visit = [&](uint32_t across, uint32_t down) {
            return Visit{static_cast<uint16_t>(column + across), static_cast<uint8_t>(row + down),
                         static_cast<uint8_t>(lane)};
        };
        out[0] = visit(0, 0);
        out[1] = visit(1, 0);
        out[1 + is_wide] = visit(0, 1);
        out[3] = visit(1, 1);
        return (1 + is_wide) << is_tall;
    }

    static HWY_INLINE Floats slope_of(const Corner& upper, const Corner& lower) {
        return hn::Div(hn::Sub(lower.x, upper.x), hn::Sub(lower.y, upper.y));
    }

    static HWY_INLINE Words first_after(Floats place, uint32_t start, uint32_t count) {
        return first_pixel_from(place, static_cast<float>(start), static_cast<float>(count));
    }

    static HWY_INLINE Floats centres_of(uint32_t start, Ints pixels) {
        return hn::Add(floats(static_cast<float>(static_cast<int32_t>(start))),
                       hn::Add(hn::ConvertTo(kFloat, pixels), floats(0.5F)));
    }

    [[nodiscard]] HWY_INLINE BlockSpans spans_at(size_t lane, uint32_t top) const {
        BlockSpans spans;
        for (size_t i = 0; i < spans.size(); ++i) spans[i] = spans_at(lane, top, i * kLanes);
        return spans;
    }

    [[nodiscard]] HWY_INLINE Spans spans_at(size_t lane, uint32_t top, size_t first) const {
        const Floats y = centres_of(top, pixel_y(first));
        const Floats below_a = hn::Sub(y, floats(a_y_[lane]));
        const Floats below_b = hn::Sub(y, floats(b_y_[lane]));
        const Floats on_ac = hn::MulAdd(below_a, floats(ac_[lane]), floats(a_x_[lane]));
        const Floats on_abc = hn::IfThenElse(
            hn::Lt(below_b, floats(0)), hn::MulAdd(below_a, floats(ab_[lane]), floats(a_x_[lane])),
            hn::MulAdd(below_b, floats(bc_[lane]), floats(b_x_[lane])));
        const auto crosses = hn::And(hn::Ge(below_a, floats(0)), hn::Lt(y, floats(c_y_[lane])));
        return {on_ac, hn::IfThenElse(crosses, on_abc, on_ac),
                hn::MulAdd(below_a, floats(depth_dy_[lane]), floats(a_depth_[lane]))};
    }

    HWY_INLINE PixelMask claim(size_t lane, const BlockSpans& spans, uint32_t left,
                               float* depths) const {
        const Floats x = centres_of(left, pixel_x(0));
        const Floats past_a = hn::Sub(x, floats(a_x_[lane]));
        PixelMask won = 0;
        for (size_t first = 0; first < kBlockPixels; first += kLanes) {
            const Spans& span = spans[first / kLanes];
            const Floats depth = hn::MulAdd(past_a, floats(depth_dx_[lane]), span.depth);
            const Floats drawn = hn::Load(kFloat, depths + first);
            const auto wins =
                hn::And(hn::Xor(hn::Le(span.one, x), hn::Le(span.other, x)), hn::Ge(depth, drawn));
            hn::Store(hn::IfThenElse(wins, depth, drawn), kFloat, depths + first);
            won |= bits_of(kFloat, wins, first);
        }
        return won;
    }

    PerLane<float> a_x_, a_y_, b_x_, b_y_, c_y_;
    PerLane<float> ab_, ac_, bc_;  ///< the edges' slopes, in columns a row
    PerLane<float> a_depth_, depth_dx_, depth_dy_;
    PerLane<uint32_t> left_, right_, top_, bottom_;  ///< pixels of the band
};

}  // namespace

size_t scan_triangles(std::span<const MeshTriangle> triangles, const ScreenPoint* points,
                      const TriangleTarget& target) {
    const TriangleTarget band = target;
    size_t count = 0;
    for (size_t first = 0; first < triangles.size(); first += kLanes) {
        const size_t lanes = std::min(kLanes, triangles.size() - first);
        std::array<Corner, 3> at = load_corners(points, [&](size_t lane) -> const MeshTriangle& {
            return triangles[first + std::min(lane, lanes - 1)];
        });
        const PlaneFit::Slope depth = PlaneFit(at).through(at[0].depth, at[1].depth, at[2].depth);
        put_in_order(at[0], at[1]);
        put_in_order(at[1], at[2]);
        put_in_order(at[0], at[1]);
        count = Scanner(at, depth, band).scan(triangles.subspan(first, lanes), band, count);
    }
    return count;
}

}  // namespace leafcast::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace leafcast::soft {

HWY_EXPORT(scan_triangles);

size_t scan_triangles(std::span<const MeshTriangle> triangles, const ScreenPoint* points,
                      const TriangleTarget& target) {
    return HWY_DYNAMIC_DISPATCH(scan_triangles)(triangles, points, target);
}

}  // namespace leafcast::soft
#endif
