#include "leafcast/compile/plane_welds.h"

#include <algorithm>
#include <map>
#include <optional>

#include "leafcast/partition/box_index.h"

namespace leafcast::compiler {
namespace {

/// No corner moves so far that it could open a gap which the outside gets through.
constexpr double kMostShift = 0.015;

std::optional<ExactPlane> plane_for(const BrushSide& side, std::span<const ExactPlane> planes) {
    for (const ExactPlane& plane : planes) {
        const double facing = dot(side.plane.normal, plane.normal);
        if (std::abs(facing) > 0.99 && side_of(side.winding, plane, kMostShift) == Side::On)
            return facing > 0 ? plane : plane.flipped();
    }
    return std::nullopt;
}

}  // namespace

void weld_planes(std::span<Brush> brushes) {
    struct Turn {
        double area;
        uint32_t brush, side;
    };
    std::vector<Turn> turns;
    std::vector<Box> boxes;
    std::vector<std::vector<ExactPlane>> settled(brushes.size());
    for (uint32_t i = 0; i < brushes.size(); ++i) {
        boxes.push_back(brushes[i].bounds.grown(0.1F));
        for (uint32_t side = 0; side < brushes[i].sides.size(); ++side) {
            const BrushSide& each = brushes[i].sides[side];
            each.plane.is_axial() ? settled[i].push_back(each.plane)
                                  : turns.push_back({area_of(each.winding), i, side});
        }
    }
    std::ranges::stable_sort(turns, std::greater(), &Turn::area);

    const BoxIndex index(boxes);
    std::map<uint32_t, Brush> welded;
    for (const Turn& turn : turns) {
        const BrushSide& side = brushes[turn.brush].sides[turn.side];
        std::optional<ExactPlane> plane;
        for (const uint32_t other : index.touching(bounds_of(side.winding))) {
            if (!plane && other != turn.brush) plane = plane_for(side, settled[other]);
        }
        settled[turn.brush].push_back(plane.value_or(side.plane));
        if (plane)
            welded.try_emplace(turn.brush, brushes[turn.brush])
                .first->second.sides[turn.side]
                .plane = *plane;
    }
    for (auto& [number, brush] : welded) {
        if (close_brush(brush) == BrushFault::None) brushes[number] = std::move(brush);
    }
}

}  // namespace leafcast::compiler
