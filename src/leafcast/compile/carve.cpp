#include "leafcast/compile/carve.h"

#include <optional>

namespace leafcast::compiler {
namespace {

constexpr float kNear = 0.1F;

BoxIndex index_of(std::span<const Brush> brushes) {
    std::vector<Box> boxes;
    for (const Brush& brush : brushes) boxes.push_back(brush.bounds.grown(kNear));
    return BoxIndex(boxes);
}

/// Whether the faces of `brush` go where they are inside `other`.
bool is_removed_by(const Brush& brush, const Brush& other) {
    if (is_opaque(other.matter) || (is_fluid(other.matter) && is_fluid(brush.matter)))
        return other.matter >= brush.matter;
    return other.matter == brush.matter && other.matter != Matter::Air && other.hides_its_like;
}

bool is_covered_by(const Brush& brush, const Brush& other) {
    return other.matter >= Matter::Detail && other.matter < brush.matter;
}

/// Returns the part of a winding that is within a brush, and adds the rest to `outside`. A winding
/// that lies on the brush's skin and faces the same way is within it if the brush `wins_ties`.
std::optional<Winding> take_inside(Winding winding, dvec3 normal, const Brush& brush,
                                   bool wins_ties, std::vector<Winding>& outside) {
    const auto is_clear_of = [&](const BrushSide& side) {
        const Side place = side_of(winding, side.plane);
        return place == Side::Front ||
               (place == Side::On && !wins_ties && dot(normal, side.plane.normal) > 0);
    };
    if (std::ranges::none_of(brush.sides, is_clear_of)) {
        Winding inside = winding;
        std::vector<Winding> cuttings;
        for (const BrushSide& side : brush.sides) {
            const Side place = side_of(inside, side.plane);
            if (place == Side::Front) inside.clear();
            if (place != Side::Both) continue;
            auto [front, back] = halves_of(inside, side.plane);
            cuttings.push_back(std::move(front));
            inside = std::move(back);
        }
        // A brush that it only passes by leaves it whole.
        if (inside.size() >= 3) {
            std::ranges::move(cuttings, std::back_inserter(outside));
            return inside;
        }
    }
    outside.push_back(std::move(winding));
    return std::nullopt;
}

/// Takes a brush out of the pieces of a side, and returns what was taken.
std::vector<Winding> subtract(std::vector<Winding>& pieces, dvec3 normal, const Brush& brush,
                              bool wins_ties) {
    std::vector<Winding> taken;
    for (Winding& piece : std::exchange(pieces, {})) {
        if (auto inside = take_inside(std::move(piece), normal, brush, wins_ties, pieces))
            taken.push_back(std::move(*inside));
    }
    return taken;
}

void carve_side(const Brush& brush, const BrushSide& side, std::span<const Brush* const> others,
                std::vector<Facet>& facets) {
    const auto add = [&](std::vector<Winding> windings, Finish finish) {
        for (Winding& winding : windings) {
            facets.push_back({std::move(winding), side.plane, finish, brush.matter, brush.is_detail,
                              brush.two_sided});
        }
    };
    std::vector<Winding> pieces{side.winding};
    for (const Brush* other : others) {
        if (is_removed_by(brush, *other))
            subtract(pieces, side.plane.normal, *other,
                     other->matter > brush.matter || other > &brush);
    }
    for (const Brush* other : others) {
        if (is_covered_by(brush, *other))
            add(subtract(pieces, side.plane.normal, *other, false), {});
    }
    add(std::move(pieces), side.finish);
}

}  // namespace

BrushSet::BrushSet(std::span<const Brush> brushes) : brushes_(brushes), index_(index_of(brushes)) {}

Matter BrushSet::matter_at(dvec3 point) const {
    Matter found = Matter::Air;
    for (const uint32_t i : index_.touching({point, point})) {
        if (brushes_[i].matter > found && brushes_[i].holds(point)) found = brushes_[i].matter;
    }
    return found == Matter::Illusion ? Matter::Air : found;
}

std::vector<Facet> BrushSet::carve() const {
    std::vector<Facet> facets;
    std::vector<const Brush*> others;
    for (const Brush& brush : brushes_) {
        for (const BrushSide& side : brush.sides) {
            if (brush.matter == Matter::Air && !side.is_hint) continue;
            others.clear();
            for (const uint32_t i : index_.touching(bounds_of(side.winding))) {
                if (&brushes_[i] != &brush) others.push_back(&brushes_[i]);
            }
            carve_side(brush, side, others, facets);
        }
    }
    return facets;
}

}  // namespace leafcast::compiler
