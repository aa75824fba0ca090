#include "leafcast/compile/thin_walls.h"

namespace leafcast::compiler {
namespace {

/// Two steps between the places where bounced light is gathered.
constexpr double kThickest = 64;
/// As width_of() measures: light goes round anything smaller.
constexpr double kNarrowest = 24;
/// A wall may stop this far short of a face.
constexpr double kGap = 1;

std::optional<ExactPlane> middle_of(const Brush& brush) {
    const BrushSide& broad = *std::ranges::max_element(
        brush.sides, {}, [](const BrushSide& side) { return area_of(side.winding); });
    double thickness = 0;
    for (const BrushSide& side : brush.sides) {
        for (const dvec3& point : side.winding)
            thickness = std::max(thickness, -broad.plane.height_of(point));
    }
    if (thickness >= kThickest || width_of(broad.winding) < kNarrowest) return std::nullopt;
    return ExactPlane{broad.plane.normal, broad.plane.distance - thickness / 2};
}

}  // namespace

ThinWalls::ThinWalls(const Plan& plan) {
    const auto casts = [&](const BrushSide& side) {
        return side.finish.lighting != kNone &&
               (plan.lightings[side.finish.lighting].flags & FaceLighting::CastsShadow) != 0;
    };
    std::vector<Box> boxes;
    for (const PlannedModel& model : plan.models) {
        const auto placed = [&](ExactPlane plane) {
            plane.distance += dot(plane.normal, dvec3(model.origin));
            return plane;
        };
        const bool is_world = &model == plan.models.data();
        for (const Brush& brush : model.brushes) {
            if (!(is_world ? brush.contents == BrushContents::Wall : is_opaque(brush.contents)) ||
                !brush.in_hull[0] || std::ranges::none_of(brush.sides, casts))
                continue;
            const std::optional<ExactPlane> middle = middle_of(brush);
            if (!middle) continue;
            middles.push_back(placed(*middle));
            sides_.emplace_back();
            for (const BrushSide& side : brush.sides) sides_.back().push_back(placed(side.plane));
            boxes.push_back(brush.bounds.moved(model.origin).grown(kGap));
        }
    }
    index_ = BoxIndex(boxes);
}

std::optional<ExactPlane> ThinWalls::cut_for(const Winding& face) const {
    constexpr double kLeastPiece = 0.1;
    for (const uint32_t i : index_.touching(bounds_of(face))) {
        Winding under = face;
        for (const ExactPlane& side : sides_[i])
            keep_behind(under, {side.normal, side.distance + kGap});
        // The areas rule out a screen's own edges.
        if (!under.empty() && side_of(under, middles[i], kLeastPiece) == Side::Both &&
            area_of(face) > 2 * area_of(under))
            return middles[i];
    }
    return std::nullopt;
}

bool ThinWalls::hold(vec3 point) const {
    return !middles.empty() &&
           std::ranges::any_of(index_.touching({point, point}), [&](uint32_t i) {
               return std::ranges::all_of(
                   sides_[i], [&](const ExactPlane& side) { return side.height_of(point) < 0; });
           });
}

}  // namespace leafcast::compiler
