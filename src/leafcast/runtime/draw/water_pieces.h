#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// Water faces, recursively cut in halves. The console caches the pieces for later frames while it
/// has room. The rest are freed as soon as they have been drawn.
class WaterPieces {
public:
    static constexpr uint32_t kMostHalvings = 32;

    /// A convex part of a water face, in its model's space.
    struct Piece {
        Box bounds;
        Range corners;
        uint32_t halves = kNone;  ///< the index of the first of its two halves, once it is cut
        bool is_cell = false;     ///< it is known to be too small to cut
    };

    WaterPieces(const Level& level, const Capacities& most, Arena& arena);

    /// Empties the cache if the last frame ran out of room in it.
    void begin_frame();

    /// Calls `visit(piece)` with the piece that is a whole water surface.
    template <class Visit>
    void visit_whole(const Level& level, uint32_t surface, Visit visit) {
        if (!wholes_.empty() && wholes_[surface] != 0) return visit(pieces_[wholes_[surface] - 1U]);
        const Mark mark = marked();
        if (mark.keeps) wholes_[surface] = static_cast<uint16_t>(mark.pieces + 1);
        for (const uint32_t corner : level.corners_of(surface)) points_.add(level.vertices[corner]);
        visit(add_piece(mark.points));
        give_back(mark);
    }

    [[nodiscard]] bool has_room_to_cut(const Piece& piece) const {
        return pieces_.has_room(2) &&
               points_.has_room(size_t{2} * (piece.corners.count + kMostAdded));
    }

    /// Calls `visit(half)` for both halves of a piece. Unless it has been cut before,
    /// has_room_to_cut() must hold.
    template <class Visit>
    void visit_halves(Piece& piece, const Plane& plane, Visit visit) {
        const Mark mark = marked();
        const uint32_t first = piece.halves == kNone ? cut(piece, plane) : piece.halves;
        if (mark.keeps) piece.halves = first;
        visit(pieces_[first]);
        visit(pieces_[first + 1]);
        give_back(mark);
    }

    [[nodiscard]] std::span<const vec3> corners_of(const Piece& piece) const {
        return points_.used().subspan(piece.corners.first, piece.corners.count);
    }

private:
    static constexpr uint32_t kKeptPieces = 1024, kKeptPoints = 4 * kKeptPieces;

    /// The most corners that one cut adds. A face that is not quite convex crosses the plane more
    /// than twice.
    static constexpr uint32_t kMostAdded = 4;

    struct Mark {
        uint32_t pieces, points;
        bool keeps;  ///< later pieces are cached; once false, it stays so for the frame
    };

    [[nodiscard]] Mark marked() const {
        return {pieces_.size(), points_.size(),
                !wholes_.empty() && pieces_.size() < kKeptPieces && points_.size() < kKeptPoints};
    }
    void give_back(const Mark& mark) {
        if (mark.keeps) return;
        pieces_.resize(mark.pieces);
        points_.resize(mark.points);
    }
    /// Adds a piece made of the points from `first_point` on.
    Piece& add_piece(uint32_t first_point);
    uint32_t cut(const Piece& piece, const Plane& plane);

    /// For each surface, 1 + the index of its uncut piece, or 0. Empty if no pieces are cached.
    std::span<uint16_t> wholes_;
    Pool<Piece> pieces_;
    Pool<vec3> points_;
};

}  // namespace leafcast
