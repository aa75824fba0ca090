#include "leafcast/compile/clip_hulls.h"

namespace leafcast::compiler {
namespace {

/// Adds the plane with that normal which just touches the brush, unless `sides` has such a plane.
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

/// Adds the bevels at which an edge of the brush slides along an edge of the mover.
void add_edge_bevels(const Brush& brush, const Mover& mover, dvec3 from, dvec3 to,
                     std::vector<BrushSide>& sides) {
    for (const dvec3& edge : mover.edges) {
        const dvec3 across = cross(normalize(to - from), edge);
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

/// How far a side is moved out.
double clearance(dvec3 normal, const Mover& mover, ClipType type) {
    constexpr double kLeastFloorZ = 0.7;
    const dvec3 first_to_meet = *std::ranges::min_element(
        mover.corners, {}, [&](dvec3 corner) { return dot(normal, corner); });
    if (type == ClipType::Precise && normal.z > kLeastFloorZ) return -normal.z * first_to_meet.z;
    const bool falls_short = type == ClipType::Normalized || type == ClipType::Legacy;
    return -dot(falls_short ? normal * abs(normal) : normal, first_to_meet);
}

}  // namespace

Mover::Mover(const Box& box) {
    for (int corner = 0; corner < 8; ++corner)
        corners.emplace_back(mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4)));
    for (int axis = 0; axis < 3; ++axis) {
        edges.push_back(ExactPlane::across(axis, 0).normal);
        normals.insert(normals.end(), {-edges.back(), edges.back()});
    }
}

Mover::Mover(const Brush& brush) {
    for (const BrushSide& side : brush.sides) {
        normals.push_back(side.plane.normal);
        dvec3 from = side.winding.back();
        for (const dvec3& to : side.winding) {
            corners.push_back(to);
            const dvec3 edge = normalize(to - std::exchange(from, to));
            if (std::ranges::none_of(
                    edges, [&](dvec3 known) { return std::abs(dot(known, edge)) > 1 - 1e-9; }))
                edges.push_back(edge);
        }
    }
    if (corners.empty()) corners.emplace_back(0);
}

Brush grown(const Brush& brush, const Mover& mover) {
    Brush result;
    for (const BrushSide& side : brush.sides)
        result.sides.push_back({.plane = side.plane, .is_bevel = side.is_bevel});
    for (const dvec3& normal : mover.normals) add_bevel(brush, 0.0 - normal, result.sides);
    const bool is_box = mover.edges.size() == 3;
    for (const BrushSide& side : brush.sides) {
        // A slanted edge has a slanted side too.
        if (brush.clip_type >= ClipType::Legacy || (is_box && side.plane.is_axial())) continue;
        dvec3 from = side.winding.back();
        for (const dvec3& to : side.winding) {
            if (distance(from, to) > 0.01) add_edge_bevels(brush, mover, from, to, result.sides);
            from = to;
        }
    }
    for (BrushSide& side : result.sides) {
        if (!side.is_bevel)
            side.plane.distance += clearance(side.plane.normal, mover, brush.clip_type);
    }
    close_brush(result);
    return result;
}

}  // namespace leafcast::compiler
