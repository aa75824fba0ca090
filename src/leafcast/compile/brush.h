#pragma once

#include "leafcast/level/hull.h"
#include "leafcast/level/kinds.h"
#include "leafcast/partition/winding.h"

namespace leafcast::compiler {

/// What fills a brush. Where two overlap, the later in this list prevails.
enum class BrushContents : uint8_t {
    Air,
    Illusion,  ///< is only seen
    Haze,      ///< Half-Life's translucent contents
    Water,
    Current0,  ///< water that flows towards that yaw
    Current90,
    Current180,
    Current270,
    CurrentUp,
    CurrentDown,
    Slime,
    Lava,
    Fence,   ///< solid, but seen through
    Wall,    ///< solid, but leaves whole the faces that it stands against
    Detail,  ///< solid, but seals nothing and hides nothing from vis
    Sky,
    Solid,
};

constexpr bool is_fluid(BrushContents contents) {
    return contents >= BrushContents::Haze && contents <= BrushContents::Lava;
}
constexpr bool is_open(BrushContents contents) {
    return contents < BrushContents::Fence;
}
constexpr bool is_opaque(BrushContents contents) {
    return contents > BrushContents::Fence;
}
constexpr bool seals(BrushContents contents) {
    return contents >= BrushContents::Sky;
}

/// How a face is drawn and lit. Only faces of one finish are joined.
struct Finish {
    uint32_t texinfo = kNone;   ///< kNone if it is not drawn
    uint32_t lighting = kNone;  ///< among the plan's; kNone if no light can reach it

    [[nodiscard]] bool is_drawn() const { return texinfo != kNone; }
};

struct BrushSide {
    ExactPlane plane;  ///< facing out
    Finish finish{};
    bool is_hint = false;   ///< splits the tree wherever it crosses open space
    bool is_bevel = false;  ///< is not moved out in the clip hulls
    Winding winding{};
};

/// A convex solid.
struct Brush {
    std::vector<BrushSide> sides;
    BrushContents contents = BrushContents::Solid;
    bool is_detail = false;
    bool two_sided = false;      ///< its faces are seen from inside too
    bool hides_its_like = true;  ///< of see-through brushes: the faces of others within it
    std::array<bool, 1 + kClipHulls> in_hull{true, true, true, true};  ///< by Hull
    Box bounds{};

    [[nodiscard]] bool holds(dvec3 point) const;
};

/// An entity that must be sealed in. What can be reached from none is filled.
struct Seed {
    dvec3 place;
    bool is_monster;
    uint32_t entity;
    uint32_t line;
};

enum class BrushFault { None, Flat, Open };

/// Makes the windings and bounds from the planes, and drops the sides that touch nothing.
BrushFault close_brush(Brush& brush);

/// All the places where the origin of `mover` would have it overlap the brush, as a solid brush.
Brush grown(const Brush& brush, const Box& mover);

}  // namespace leafcast::compiler
