// Constructive solid geometry: from brushes that overlap, to the skin of their union.
#pragma once

#include "leafcast/compile/brush.h"
#include "leafcast/partition/box_index.h"

namespace leafcast::compiler {

/// A convex piece of a brush's side.
struct Facet {
    Winding winding;
    ExactPlane plane;
    Finish finish;
    BrushContents contents;  ///< behind it
    uint8_t detail_level;
    bool two_sided;
};

/// Brushes, to be asked about places. They must outlive it.
class BrushSet {
public:
    explicit BrushSet(std::span<const Brush> brushes);

    /// A point that is within `margin` of a brush is in it.
    [[nodiscard]] BrushContents contents_at(dvec3 point, double margin = kOnPlane) const;

    /// Every part of a side where one contents gives way to a lesser. Those that sky or detail
    /// covers are there too, undrawn. Of two sides in one place, that of the later brush stays.
    [[nodiscard]] std::vector<Facet> carve() const;

private:
    std::span<const Brush> brushes_;
    BoxIndex index_;
};

}  // namespace leafcast::compiler
