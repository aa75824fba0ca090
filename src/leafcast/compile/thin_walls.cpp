#include "leafcast/compile/thin_walls.h"

namespace leafcast::compiler {
namespace {

/// A thin wall is thinner than two steps between the places where bounced light is gathered.
constexpr double kThickest = 64;
/// The least width of a wall, by width_of(). Light goes round anything smaller.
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
               plan.lightings[side.finish.lighting].has(FaceLighting::CastsShadow);
    };
    std::vector<Box> boxes;
    for (const PlannedModel& model : plan.models) {
        const auto placed = [&](ExactPlane plane) {
            plane.distance += dot(plane.normal, dvec3(model.lit_origin));
            return plane;
        };
        const bool is_world = &model == plan.models.data();
        const Entity& entity = plan.entities[model.entity];
        const bool is_seen = is_world || entity.integer("rendermode") == 0 ||
                             entity.integer("renderamt") >= UINT8_MAX;
        for (const Brush& brush : model.brushes) {
            if (!(is_world ? brush.contents == BrushContents::Wall : is_opaque(brush.contents)) ||
                !brush.in_hull[0] || std::ranges::none_of(brush.sides, casts))
                continue;
            const std::optional<ExactPlane> middle = middle_of(brush);
            if (!middle) continue;
            Wall& wall = walls_.emplace_back();
            for (const BrushSide& side : brush.sides) wall.sides.push_back(placed(side.plane));
            if (is_seen && std::ranges::any_of(brush.sides, &Finish::is_drawn, &BrushSide::finish))
                wall.middle = placed(*middle);
            boxes.push_back(brush.bounds.moved(model.lit_origin).grown(kGap));
        }
    }
    index_ = BoxIndex(boxes);
}

std::optional<ExactPlane> ThinWalls::cut_for(const Winding& face) const {
    constexpr double kLeastPiece = 0.1;
    for (const uint32_t i : index_.touching(bounds_of(face))) {
        const auto& [sides, middle] = walls_[i];
        if (!middle) continue;
        Winding under = face;
        for (const ExactPlane& side : sides)
            keep_behind(under, {side.normal, side.distance + kGap});
        // The test of areas rules out the faces on a wall's own edges.
        if (!under.empty() && side_of(under, *middle, kLeastPiece) == Side::Both &&
            area_of(face) > 2 * area_of(under))
            return middle;
    }
    return std::nullopt;
}

bool ThinWalls::hold(vec3 point, bool even_unseen) const {
    return !walls_.empty() && std::ranges::any_of(index_.touching({point, point}), [&](uint32_t i) {
        return (even_unseen || walls_[i].middle) &&
               std::ranges::all_of(walls_[i].sides, [&](const ExactPlane& side) {
                   return side.height_of(point) < 0;
               });
    });
}

std::vector<ExactPlane> ThinWalls::middles() const {
    std::vector<ExactPlane> found;
    for (const Wall& wall : walls_) {
        if (wall.middle) found.push_back(*wall.middle);
    }
    return found;
}

}  // namespace leafcast::compiler
