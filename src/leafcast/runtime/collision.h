// Collision of points and boxes with the world and its brush entities, at their current places.
#pragma once

#include <optional>

#include "leafcast/level/level.h"

namespace leafcast {

/// A sweep stops this far short of what it hits, so that rounding cannot take it inside.
inline constexpr float kGap = 1.0F / 32;

/// The result of moving a point or a box along a segment.
struct Sweep {
    float fraction = 1;  ///< how much of the segment was travelled, from 0 to 1
    vec3 end{0};         ///< never in solid, unless the start was
    vec3 normal{0};      ///< of the surface that was hit; 0 if the sweep started in solid
    uint32_t brush = kNone;
    bool starts_solid = false;

    [[nodiscard]] bool hit() const { return brush != kNone; }
};

/// Whether boxes of that hull can collide with the level. A level that is only land accepts every
/// hull.
inline bool has_hull(const Level& level, Hull hull) {
    return level.brush_models[kWorld].root_of(hull) != kNoHull ||
           (level.nodes.empty() && !level.land.empty());
}

/// Solids that belong to the host program and not to the level.
class Obstacles {
public:
    /// Sweeps `box`, which is relative to the moving origin. A box that starts in a solid may leave
    /// it. A hit is reported as the world's brush.
    [[nodiscard]] virtual Sweep sweep(const Box& box, vec3 from, vec3 to) const = 0;

protected:
    ~Obstacles() = default;
};

/// Collision queries over a level's brushes, which it does not own. As in the games, a box that is
/// tested against a rotated brush rotates with that brush.
class Collision {
public:
    /// The first brush is the world.
    Collision(const Level& level, std::span<const BrushEntity> brushes)
        : level_(&level), brushes_(brushes) {}

    /// A faster copy that tests only the brushes near `region`, which it lists in `room`. It is
    /// correct only for origins in `region`, until a brush moves or `room` is reused. If `room` is
    /// too small, the copy tests every brush.
    [[nodiscard]] Collision within(const Box& region, std::span<uint32_t> room) const;
    /// A copy that ignores one brush.
    [[nodiscard]] Collision without(uint32_t brush) const;
    /// A copy whose sweep() also stops at the host's obstacles. No other query sees them.
    [[nodiscard]] Collision with(const Obstacles* obstacles) const;

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] const BrushEntity& brush(uint32_t index) const { return brushes_[index]; }

    /// Moves a hull's box until it meets a brush that blocks, or the land.
    [[nodiscard]] Sweep sweep(Hull hull, vec3 from, vec3 to) const;
    /// Sweeps against one brush, whether or not that brush blocks movement.
    [[nodiscard]] Sweep sweep_at(uint32_t brush, Hull hull, vec3 from, vec3 to) const;

    /// Whether a hull's box at `origin` is inside a brush, blocking or not.
    [[nodiscard]] bool overlaps(uint32_t brush, Hull hull, vec3 origin) const;
    /// The same for a world-space box of any size. This test does not see clip brushes.
    [[nodiscard]] bool overlaps(uint32_t brush, const Box& box) const;
    /// Whether the box overlaps no brush that blocks. The land is not tested.
    [[nodiscard]] bool fits(Hull hull, vec3 origin) const;
    [[nodiscard]] bool fits(const Box& box) const;
    /// Calls `visit(brush)` for each blocking brush that the box overlaps.
    template <class Visit>
    void for_each_blocking(const Box& box, Visit visit) const {
        for (uint32_t index = 0; index < brushes_.size(); ++index) {
            if (brushes_[index].blocks && overlaps(index, box)) visit(index);
        }
    }
    /// `origin` if the box fits there, else one of the nearest places within `reach` where it does.
    [[nodiscard]] std::optional<vec3> room_near(Hull hull, vec3 origin, float reach) const;

    /// The liquid at a point, in the world or in a brush such as func_water.
    [[nodiscard]] std::optional<Contents> liquid_at(vec3 point) const;
    [[nodiscard]] bool is_in_liquid(vec3 point) const { return liquid_at(point).has_value(); }
    /// The ladder brush that the hull's box overlaps, or kNone.
    [[nodiscard]] uint32_t ladder_at(Hull hull, vec3 origin) const;

private:
    /// The first brush for which `test(index, brush)` holds, or kNone.
    template <class Test>
    uint32_t find(Test test) const;
    /// The same, among the brushes that a hull may touch while its origin is in `region`.
    template <class Test>
    uint32_t find_near(const Box& region, Test test) const;

    const Level* level_;
    std::span<const BrushEntity> brushes_;
    std::span<const uint32_t> chosen_;  ///< if not empty, the only brushes that count
    uint32_t ignored_ = kNone;
    const Obstacles* obstacles_ = nullptr;
};

}  // namespace leafcast
