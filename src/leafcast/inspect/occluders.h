// Large flat walls of the world, for an engine's occlusion culling.
#pragma once

#include "leafcast/inspect/cells.h"

namespace leafcast {

struct OccluderOptions {
    float least_area = 65535;
    /// A wall with less than this of the map behind it hides nothing.
    float boundary_margin = 512;
    /// A face is left out if its normal has more than `exclusion` along this, either way.
    vec3 excluded_normal{0, 0, 1};
    float exclusion = 0.7F;  ///< 0 leaves none out
    int most = 0;            ///< the largest are kept; 0 for all
};

struct Occluders {
    /// Simple, but not always convex; the largest first. Each has solid right behind all of it.
    std::vector<Patch> polygons;

    size_t faces = 0;  ///< the world's faces that could be part of an occluder
    float face_area = 0;
    float area = 0;  ///< of the polygons
    /// Patches of touching faces in one plane, by what their outlines were.
    size_t whole = 0, with_solid_holes = 0, with_openings = 0, pinched = 0;
};

Occluders occluders_of(const Level& level, const OccluderOptions& options);

/// Whether a segment passes through a polygon, which need not be convex.
bool crosses(const Patch& polygon, vec3 from, vec3 to);

/// Of pairs of leaves that cannot see each other, the share with a polygon between their centres.
/// A few thousand pairs stand for all.
float share_of_hidden_pairs(const Level& level, std::span<const Patch> polygons);

/// How many have open space behind some point of a fine grid over them. It should be none.
size_t count_overfilled(const Level& level, std::span<const Patch> polygons);

}  // namespace leafcast
