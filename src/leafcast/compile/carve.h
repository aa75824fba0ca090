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
    BrushContents contents;  ///< what is behind it
    uint8_t detail_level;
    bool two_sided;
};

/// Brushes with a spatial index over them. They must outlive the set.
class BrushSet {
public:
    explicit BrushSet(std::span<const Brush> brushes);

    /// A point that is within `margin` of a brush is in it.
    [[nodiscard]] BrushContents contents_at(dvec3 point, double margin = kOnPlane) const;

    /// Returns every part of a side where one contents gives way to a lesser. Parts that sky or
    /// detail covers are returned too, as undrawn. Of two sides in one place, that of the later
    /// brush stays.
    [[nodiscard]] std::vector<Facet> carve() const;

private:
    std::span<const Brush> brushes_;
    BoxIndex index_;
};

}  // namespace leafcast::compiler
