// Collision hulls. A map holds its solids four times: as drawn, and grown by each of three boxes.
// So tracing a box through the level comes down to tracing a point through that box's hull.
#pragma once

#include "leafcast/geometry/box.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// The hulls, in the games' order. Quake has none for crouching.
enum class Hull : uint8_t { Point, Standing, Large, Crouching };

inline constexpr size_t kClipHulls = 3;

/// A BSP node of any hull but Hull::Point. A leaf child is the complement of its Contents.
struct ClipNode {
    uint32_t plane;
    std::array<Child, 2> children;  ///< front, back
};

constexpr Child clip_leaf(Contents contents) {
    return ~static_cast<Child>(contents);
}

/// The root of a hull that the compiler left out.
inline constexpr Child kNoHull = clip_leaf(Contents::Empty);

using HullRoots = std::array<Child, kClipHulls>;
inline constexpr HullRoots kNoHulls{kNoHull, kNoHull, kNoHull};

/// The box that a hull was grown by, relative to the origin of whatever moves.
inline Box box_of(Hull hull, Game game) {
    const bool quake = game == Game::Quake;
    switch (hull) {
    case Hull::Standing: return {{-16, -16, quake ? -24 : -36}, {16, 16, quake ? 32 : 36}};
    case Hull::Large: return {{-32, -32, quake ? -24 : -32}, {32, 32, quake ? 64 : 32}};
    case Hull::Crouching: return {{-16, -16, -18}, {16, 16, 18}};
    default: return {vec3(0), vec3(0)};
    }
}

/// The smallest hull whose box holds a sphere of that radius, or else the largest hull.
constexpr Hull hull_for(Game game, float radius) {
    if (radius > 16) return Hull::Large;
    return !(radius > 0) ? Hull::Point : game == Game::Quake ? Hull::Standing : Hull::Crouching;
}

/// The height of a standing player's eye above the player's origin.
constexpr float standing_eye_height(Game game) {
    return game == Game::Quake ? 22 : 28;
}

}  // namespace leafcast
