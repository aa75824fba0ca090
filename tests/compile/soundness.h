// What must hold of any compiled map.
#pragma once

#include "leafcast/formats/lightmap_extents.h"
#include "leafcast/partition/winding.h"
#include "support/test_source.h"

namespace leafcast::test {

inline dvec3 random_direction(std::mt19937& random) {
    std::normal_distribution<double> part;
    return normalize(dvec3{part(random), part(random), part(random)});
}

/// Every leaf that a ray passes is in the PVS of its first.
inline void expect_pvs_misses_nothing(const PlainBsp& map, int points) {
    std::mt19937 random(1);
    for (int i = 0; i < points; ++i) {
        // Half start in leaves picked evenly, or the small ones would never be tried.
        dvec3 from = map.random_open_point(random);
        const Box& box = map.bsp.leaves[1 + random() % map.bsp.vis_leaves].bounds;
        const dvec3 in_leaf =
            dvec3(box.center()) + dvec3(box.size()) * random_direction(random) * 0.45;
        if (i % 2 == 0 && map.is_open(map.leaf_at(in_leaf))) from = in_leaf;
        const std::vector<bool> seen = map.pvs_of(map.leaf_at(from));
        for (int ray = 0; ray < 20; ++ray) {
            for (const uint32_t leaf :
                 map.ray(from, from + 20000.0 * random_direction(random)).leaves)
                ASSERT_TRUE(seen[leaf])
                    << "leaf " << leaf << " from " << from.x << " " << from.y << " " << from.z;
        }
    }
}

/// Where a ray stops there is a face, which a leaf on its way lists.
inline void expect_no_holes(const PlainBsp& map, int rays) {
    std::mt19937 random(2);
    for (int i = 0; i < rays; ++i) {
        const dvec3 from = map.random_open_point(random);
        const dvec3 direction = random_direction(random);
        const PlainBsp::Ray ray = map.ray(from, from + 20000.0 * direction);
        ASSERT_TRUE(ray.stop);
        const auto is_hit = [&](uint32_t face) {
            return map.face_holds(face, *ray.stop) && dot(map.normal_of(face), direction) < 0;
        };
        const auto lists_it = [&](uint32_t leaf) {
            return std::ranges::any_of(map.faces_in(leaf), is_hit);
        };
        ASSERT_TRUE(std::any_of(ray.leaves.rbegin(), ray.leaves.rend(), lists_it))
            << ray.stop->x << " " << ray.stop->y << " " << ray.stop->z;
    }
}

/// Engines draw only the faces that a leaf lists.
inline void expect_every_face_listed(const PlainBsp& map) {
    const Range faces = map.bsp.models[0].faces;
    for (uint32_t face = faces.first; face < faces.end(); ++face) {
        const std::vector<vec3> corners = map.corners_of(face);
        const Winding winding(corners.begin(), corners.end());
        const uint32_t leaf = map.leaf_at(center_of(winding) + 0.06 * map.normal_of(face));
        if (!map.is_open(leaf) || width_of(winding) < 0.5) continue;
        ASSERT_THAT(map.bsp.leaf_faces, testing::Contains(face));
    }
}

/// The original engines stop at a larger lightmap, and the software ones at more corners.
inline void expect_faces_fit_the_games(const PlainBsp& map) {
    for (uint32_t face = 0; face < map.bsp.faces.size(); ++face) {
        const BspTexinfo& info = map.bsp.texinfos[map.bsp.faces[face].texinfo];
        const std::vector<vec3> corners = map.corners_of(face);
        ASSERT_THAT(corners.size(), testing::AllOf(testing::Ge(3U), testing::Le(32U)));
        const vec2 size = lightmap_extents(corners, info.texels, 16).size;
        ASSERT_TRUE(info.special || std::max(size.x, size.y) <= 17) << "face " << face;
    }
}

}  // namespace leafcast::test
