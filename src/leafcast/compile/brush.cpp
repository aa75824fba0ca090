#include "leafcast/compile/brush.h"

#include "leafcast/core/limits.h"

namespace leafcast::compiler {

bool Brush::holds(dvec3 point, double margin) const {
    return std::ranges::all_of(
        sides, [&](const BrushSide& side) { return side.plane.height_of(point) <= margin; });
}

BrushFault close_brush(Brush& brush) {
    constexpr double kReach = 8.0 * limits::kBrushCoordinate;
    for (BrushSide& side : brush.sides) {
        side.winding = winding_on(side.plane, kReach);
        for (const BrushSide& other : brush.sides) {
            if (&other != &side) keep_behind(side.winding, other.plane, kOnPlane / 100);
        }
    }
    // Of two sides in one plane, the first stays.
    for (auto side = brush.sides.begin(); side != brush.sides.end(); ++side) {
        for (auto earlier = brush.sides.begin(); earlier != side; ++earlier) {
            const double facing = dot(side->plane.normal, earlier->plane.normal);
            if (std::abs(facing) < 0.9999 || side->winding.empty() || earlier->winding.empty() ||
                side_of(side->winding, earlier->plane) != Side::On)
                continue;
            if (facing < 0) return BrushFault::Flat;
            if (side_of(earlier->winding, side->plane) == Side::On) side->winding.clear();
        }
    }
    std::erase_if(brush.sides, [](const BrushSide& side) { return side.winding.size() < 3; });
    brush.bounds = {};
    for (const BrushSide& side : brush.sides) brush.bounds.add(bounds_of(side.winding));
    if (brush.sides.empty()) return BrushFault::Flat;
    const vec3 reach = max(abs(brush.bounds.min), abs(brush.bounds.max));
    if (any(greaterThan(reach, vec3(2 * limits::kBrushCoordinate)))) return BrushFault::Open;
    return brush.sides.size() < 4 ? BrushFault::Flat : BrushFault::None;
}

}  // namespace leafcast::compiler
