#pragma once

#include "leafcast/core/limits.h"
#include "leafcast/core/memory.h"
#include "leafcast/level/level.h"

namespace leafcast {

/// The most surfaces that one decal lands on.
inline constexpr uint32_t kPiecesADecal = 64;

/// Writes a piece for each surface that a decal at `origin` lands on, and returns those written.
/// A short ray through the origin picks the world or a brush.
std::span<DecalPiece> place_decal(const Level& level, std::span<const BrushEntity> brushes,
                                  uint32_t texture, vec3 origin, std::span<DecalPiece> room);

/// The projection from the model's space to the decal's picture, which spans 0 to 1. It follows the
/// rotation of the surface's texture but not its scale.
Projection projection_of(const Level& level, const DecalPiece& piece);

/// The points of scratch memory that outline_of() needs.
inline constexpr uint32_t kOutlineRoom = 2 * (limits::kFaceCorners + 4);

/// The part of its surface that a piece covers, in the model's space.
std::span<const vec3> outline_of(const Level& level, const DecalPiece& piece,
                                 std::span<vec3, kOutlineRoom> room);

/// The map's own decals and those added since, by the surfaces that they lie on.
class Decals {
public:
    Decals(const Level& level, Arena& arena);

    /// Takes note of the state's added decals. `added` is a ring buffer, into which `count` pieces
    /// have ever been written.
    void follow(std::span<const DecalPiece> added, uint32_t count);

    struct Shape {
        Projection picture;
        std::span<const vec3> outline;
    };
    /// A piece's projection_of() and outline_of(). On the console, those of the map's own pieces
    /// are cached.
    [[nodiscard]] Shape shape_of(const Level& level, const DecalPiece& piece,
                                 std::span<vec3, kOutlineRoom> room) const;

    /// A bit for each surface that may have a decal.
    [[nodiscard]] Bits marked() const { return marked_; }

    /// Calls `visit(piece)` for each piece on a brush's surface, from the lowest to the topmost.
    template <class Visit>
    void for_each_on(uint32_t brush, uint32_t surface, Visit visit) const {
        if (!marked_[surface]) return;
        auto own = std::ranges::lower_bound(own_, surface, {}, &DecalPiece::surface);
        for (; own != own_.end() && own->surface == surface; ++own) {
            if (own->brush == brush) visit(*own);
        }
        for (uint32_t i = oldest(); i < count_; ++i) {
            const DecalPiece& piece = added_[i % added_.size()];
            if (piece.surface == surface && piece.brush == brush) visit(piece);
        }
    }

private:
    struct KeptShape {
        uint32_t piece = kNone;  ///< in `own_`
        Projection picture{};
        uint32_t count = 0;
        std::array<vec3, 6> corners{};
    };
    static constexpr uint32_t kMostKept = 256;

    [[nodiscard]] uint32_t oldest() const {
        return count_ - std::min(count_, static_cast<uint32_t>(added_.size()));
    }

    std::span<const DecalPiece> own_, added_;
    std::span<KeptShape> kept_;  ///< a cache, by the index in `own_` modulo kMostKept
    uint32_t count_ = 0;         ///< pieces that have ever been added
    Bits marked_;                ///< surfaces that have ever had a decal
};

}  // namespace leafcast
