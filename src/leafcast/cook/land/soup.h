// A triangle soup: the placed meshes of a land, before they are cut into fragments.
#pragma once

#include "leafcast/level/land.h"
#include "leafcast/scene/scene.h"

namespace leafcast::baker {

/// A point's colour at each of the day's keys.
using DayColors = std::array<Argb, kDayKeys>;

/// What baking needs to know of a LandCoat.
struct CoatTraits {
    bool is_lit, is_cel, is_textured, is_translucent;
    bool is_sheet;  ///< both its sides can be seen
    bool casts_shadow;
};

struct SoupPoint {
    vec3 position;
    vec2 uv;
    Rgba color;  ///< its own, before light
    std::array<int8_t, 3> normal;
    uint8_t detail = 0;  ///< the coarsest level of detail that has it
    uint32_t coat;
    uint32_t site = 0;        ///< the same for the points in one place, which lie together
    uint32_t parent = kNone;  ///< the point that it morphs into
};

struct Soup {
    std::vector<SoupPoint> points;
    std::vector<TriangleCorners> triangles;

    /// Adds a placed copy of the part, without the points that no triangle has.
    void add(const MeshPart& part, uint32_t coat, const Transform& placement);

    /// Joins the points that are alike, numbers their sites, and drops triangles with no area.
    void weld();

    [[nodiscard]] uint32_t coat_of(const TriangleCorners& corners) const {
        return points[corners[0]].coat;
    }
    [[nodiscard]] std::array<vec3, 3> points_of(const TriangleCorners& corners) const {
        return {points[corners[0]].position, points[corners[1]].position,
                points[corners[2]].position};
    }
    [[nodiscard]] bool is_collapsed(const TriangleCorners& corners) const {
        const auto [a, b, c] = corners;
        return points[a].site == points[b].site || points[b].site == points[c].site ||
               points[c].site == points[a].site;
    }

private:
    /// Where add() put each of a part's points. What earlier parts left is told by being too low:
    /// wiping it for each placing would take minutes over a huge part with few triangles.
    std::vector<uint32_t> numbers_;
};

}  // namespace leafcast::baker
