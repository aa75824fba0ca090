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

/// Whether the faces of `brush` are removed where they are inside `other`.
bool is_removed_by(const Brush& brush, const Brush& other) {
    if (other.contents == BrushContents::Detail && !other.detail.chops(brush.detail)) return false;
    if (is_opaque(other.contents) || (is_fluid(other.contents) && is_fluid(brush.contents)))
        return other.contents >= brush.contents;
    return other.contents == brush.contents && other.contents != BrushContents::Air &&
           other.hides_its_like;
}

bool is_covered_by(const Brush& brush, const Brush& other) {
    return other.contents >= BrushContents::Detail && other.contents < brush.contents &&
           other.detail.chops(brush.detail);
}

/// Of two sides in one place, that of the brush of the higher rank stays.
auto rank_of(const Brush& brush) {
    return std::tuple(brush.contents, -brush.detail.level, brush.detail.coplanar_priority, &brush);
}

/// A winding, cut by a brush.
struct Parting {
    Winding inside;
    std::vector<Winding> outside{};
};

/// None if no part of the winding is within the brush: one that it only passes by leaves it whole.
/// A winding that lies on the brush's skin and faces the same way is within it if the brush
/// `wins_ties`.
std::optional<Parting> parted_by(const Winding& winding, dvec3 normal, const Brush& brush,
                                 bool wins_ties) {
    const auto is_clear_of = [&](const BrushSide& side) {
        const Side place = side_of(winding, side.plane);
        return place == Side::Front ||
               (place == Side::On && !wins_ties && dot(normal, side.plane.normal) > 0);
    };
    if (std::ranges::any_of(brush.sides, is_clear_of)) return std::nullopt;
    Parting parts{winding};
    for (const BrushSide& side : brush.sides) {
        const Side place = side_of(parts.inside, side.plane);
        if (place == Side::Front) return std::nullopt;
        if (place != Side::Both) continue;
        auto [front, back] = halves_of(parts.inside, side.plane);
        parts.outside.push_back(std::move(front));
        parts.inside = std::move(back);
    }
    if (parts.inside.size() < 3) return std::nullopt;
    return parts;
}

/// Cuts up one side. Every brush has a turn to remove what is within it, and then every one a turn
/// to cover it. A piece meets only those near itself, since a large floor becomes as many pieces as
/// there are walls on it.
class SideCarver {
public:
    SideCarver(std::span<const Brush> brushes, const BoxIndex& index, const Brush& brush,
               const BrushSide& side)
        : brushes_(brushes), index_(index), brush_(brush), side_(side) {}

    void add_to(std::vector<Facet>& facets) && {
        pending_.push_back({side_.winding, 0});
        while (!pending_.empty()) {
            Piece piece = std::move(pending_.back());
            pending_.pop_back();
            if (!cut(piece)) kept_.push_back({std::move(piece.winding), kUncovered});
        }
        std::ranges::stable_sort(kept_, {}, &Piece::turn);
        for (Piece& piece : kept_) {
            facets.push_back({std::move(piece.winding), side_.plane,
                              piece.turn == kUncovered ? side_.finish : Finish(), brush_.contents,
                              brush_.detail.level, brush_.two_sided});
        }
    }

private:
    static constexpr size_t kUncovered = SIZE_MAX;

    struct Piece {
        Winding winding;
        /// For a pending piece, the first turn that it has yet to meet. For a kept piece, the turn
        /// that covered it, or kUncovered.
        size_t turn;
    };

    [[nodiscard]] std::optional<Parting> part(const Winding& winding, const Brush& other,
                                              bool covering) const {
        if (&other == &brush_ ||
            !(covering ? is_covered_by(brush_, other) : is_removed_by(brush_, other)))
            return std::nullopt;
        const bool wins_ties = !covering && rank_of(other) > rank_of(brush_);
        return parted_by(winding, side_.plane.normal, other, wins_ties);
    }

    /// Cuts a piece by the next brush that holds some of it. Returns whether there is such a brush.
    bool cut(const Piece& piece) {
        const std::vector<uint32_t> near = index_.touching(bounds_of(piece.winding));
        for (const bool covering : {false, true}) {
            const size_t first_turn = covering ? brushes_.size() : 0;
            for (const uint32_t i : near) {
                const size_t turn = first_turn + i;
                if (turn < piece.turn) continue;
                std::optional<Parting> parts = part(piece.winding, brushes_[i], covering);
                if (!parts) continue;
                keep(std::move(*parts), turn, covering);
                return true;
            }
        }
        return false;
    }

    void keep(Parting parts, size_t turn, bool covering) {
        if (covering) kept_.push_back({std::move(parts.inside), turn});
        for (size_t i = parts.outside.size(); i-- > 0;)
            pending_.push_back({std::move(parts.outside[i]), turn + 1});
    }

    std::span<const Brush> brushes_;
    const BoxIndex& index_;
    const Brush& brush_;
    const BrushSide& side_;
    std::vector<Piece> pending_;  ///< the last is next
    std::vector<Piece> kept_;
};

}  // namespace

BrushSet::BrushSet(std::span<const Brush> brushes) : brushes_(brushes), index_(index_of(brushes)) {}

BrushContents BrushSet::contents_at(dvec3 point, double margin) const {
    BrushContents found = BrushContents::Air;
    for (const uint32_t i : index_.touching({point, point})) {
        if (brushes_[i].contents > found && brushes_[i].holds(point, margin))
            found = brushes_[i].contents;
    }
    return found == BrushContents::Illusion ? BrushContents::Air : found;
}

std::vector<Facet> BrushSet::carve() const {
    std::vector<Facet> facets;
    for (const Brush& brush : brushes_) {
        for (const BrushSide& side : brush.sides) {
            if (brush.contents != BrushContents::Air || side.is_hint)
                SideCarver(brushes_, index_, brush, side).add_to(facets);
        }
    }
    return facets;
}

}  // namespace leafcast::compiler
