#pragma once

#include <memory>

#include "leafcast/compile/compile.h"
#include "leafcast/formats/map_source.h"
#include "leafcast/level/hull.h"
#include "leafcast/level/kinds.h"
#include "leafcast/partition/winding.h"

namespace leafcast::compiler {

/// What fills a brush. Where two overlap, the later in this list prevails.
enum class BrushContents : uint8_t {
    Air,
    Illusion,  ///< drawn, but fills nothing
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
    uint32_t lighting = kNone;  ///< an index of Plan::lightings; kNone if no light can reach it

    [[nodiscard]] bool is_drawn() const { return texinfo != kNone; }
};

struct BrushSide {
    ExactPlane plane;  ///< facing out
    Finish finish{};
    bool is_hint = false;   ///< splits the tree wherever it crosses open space
    bool is_bevel = false;  ///< is not moved out in the clip hulls
    Winding winding{};
};

/// Which of two brushes cuts the other's faces, by VHLT's keys of the same names.
struct DetailLevel {
    uint8_t level = 0;  ///< 0 for what is not detail
    uint8_t chop_down = 0, chop_up = 0;
    int8_t coplanar_priority = 0;

    [[nodiscard]] bool chops(const DetailLevel& other) const {
        return level - chop_down <= other.level + other.chop_up;
    }
};

struct Mover;

/// A convex solid.
struct Brush {
    std::vector<BrushSide> sides;
    BrushContents contents = BrushContents::Solid;
    DetailLevel detail{};
    bool two_sided = false;  ///< its faces are seen from inside too
    /// Whether a see-through brush removes the faces of brushes of the same contents within it.
    bool hides_its_like = true;
    std::array<bool, 1 + kClipHulls> in_hull{true, true, true, true};  ///< by Hull
    ClipType clip_type = ClipType::Simple;
    /// For each clip hull, the shape that the brush is grown by, if it is not the game's own box.
    std::array<std::shared_ptr<const Mover>, kClipHulls> movers{};
    Box bounds{};

    /// Whether a point is inside the brush, or no more than `margin` outside any of its sides.
    [[nodiscard]] bool holds(dvec3 point, double margin) const;
};

/// An entity that must be sealed in. Space that no seed can reach is filled with solid.
struct Seed {
    dvec3 origin;
    bool is_monster;
    uint32_t entity;
    SourcePlace place;
};

enum class BrushFault { None, Flat, Open };

/// Makes the windings and bounds from the planes, and drops the sides that touch nothing.
BrushFault close_brush(Brush& brush);

}  // namespace leafcast::compiler
