#include "leafcast/compile/brush.h"

#include "leafcast/core/limits.h"

namespace leafcast::compiler {
namespace {

/// Adds the plane that touches the brush from that direction, unless it has one.
void add_bevel(const Brush& brush, dvec3 normal, std::vector<BrushSide>& sides) {
    const auto is_alike = [&](const BrushSide& side) {
        return dot(side.plane.normal, normal) > 1 - 1e-9;
    };
    if (std::ranges::any_of(sides, is_alike)) return;
    double reach = std::numeric_limits<double>::lowest();
    for (const BrushSide& side : brush.sides) {
        for (const dvec3& point : side.winding) reach = std::max(reach, dot(normal, point));
    }
    sides.push_back({{normal, reach}});
}

/// Where an edge of the brush slides along an edge of a box.
void add_edge_bevels(const Brush& brush, dvec3 from, dvec3 to, std::vector<BrushSide>& sides) {
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 across = cross(normalize(to - from), ExactPlane::across(axis, 0).normal);
        if (length(across) < 1e-4) continue;
        for (const dvec3& normal : {normalize(across), -normalize(across)}) {
            const ExactPlane plane{normal, dot(normal, from)};
            const auto is_behind = [&](const BrushSide& side) {
                const Side place = side_of(side.winding, plane);
                return place == Side::Back || place == Side::On;
            };
            if (!plane.is_axial() && std::ranges::all_of(brush.sides, is_behind))
                add_bevel(brush, normal, sides);
        }
    }
}

}  // namespace

bool Brush::holds(dvec3 point) const {
    return std::ranges::all_of(
        sides, [&](const BrushSide& side) { return side.plane.height_of(point) <= kOnPlane; });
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

Brush grown(const Brush& brush, const Box& mover) {
    Brush result;
    for (const BrushSide& side : brush.sides)
        result.sides.push_back({.plane = side.plane, .is_bevel = side.is_bevel});
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 normal = ExactPlane::across(axis, 0).normal;
        add_bevel(brush, normal, result.sides);
        add_bevel(brush, -normal, result.sides);
    }
    for (const BrushSide& side : brush.sides) {
        if (side.plane.is_axial()) continue;  // a slanted edge has a slanted side too
        for (size_t i = 0; i < side.winding.size(); ++i) {
            const dvec3 to = side.winding[(i + 1) % side.winding.size()];
            if (distance(side.winding[i], to) > 0.01)
                add_edge_bevels(brush, side.winding[i], to, result.sides);
        }
    }
    for (BrushSide& side : result.sides) {
        const dvec3 normal = side.plane.normal;
        // The corner of the mover that meets this side first.
        const dvec3 corner = mix(mover.max, mover.min, greaterThan(normal, dvec3(0)));
        if (!side.is_bevel) side.plane.distance -= dot(normal, corner);
    }
    close_brush(result);
    return result;
}

}  // namespace leafcast::compiler
