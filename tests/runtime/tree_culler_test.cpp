#include "leafcast/runtime/land/tree_culler.h"

#include <gtest/gtest.h>

#include <random>

namespace leafcast::test {
namespace {

/// How far a sphere is outside the view, by planes through its corners, in doubles.
double gap_to_view(const View& view, float reach, const Sphere& sphere) {
    const Transform& eye = view.eye;
    const glm::dvec3 offset = glm::dvec3(sphere.centre) - glm::dvec3(eye.origin);
    const std::array<vec2, 4> corners{{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
    const auto ray = [&](size_t i) {
        const vec2 at = corners[i % 4] * view.half_extent;
        return glm::dvec3(eye.forward + eye.left * at.x + eye.up * at.y);
    };
    double gap = reach > 0 ? length(offset) - reach : -1e9;
    for (size_t i = 0; i < 4; ++i)
        gap = std::max(gap, dot(normalize(cross(ray(i), ray(i + 1))), offset));
    return gap - sphere.radius;
}

TEST(DrawableTrees, KeepJustWhatTestingEachBallKeeps) {
    std::mt19937 random(11);
    const auto dice = [&](float most) {
        return most * (static_cast<float>(random() % 20001) / 10000 - 1);
    };
    for (const uint32_t count : {1U, 8U, 9U, 64U, 65U, 700U, DrawableTree::kMostItems}) {
        const DrawableTree tree{TreeKind::Instances, {0, count}, 0};
        std::vector<Sphere> spheres(tree.sphere_count());
        // Along a wandering line, so that neighbours are near and whole nodes are in or out.
        vec3 place(0);
        for (Sphere& sphere : std::span(spheres).first(count))
            sphere = {place += vec3{dice(60), dice(60), dice(20)}, std::abs(dice(40))};
        tree.fit(spheres);
        std::vector<std::byte> memory(DrawableTree::kMostItems);
        Arena arena(memory);
        TreeCuller culler(arena, count);
        size_t kept = 0;
        for (int turn = 0; turn < (count > 1000 ? 4 : 60); ++turn) {
            const vec3 eye =
                spheres[random() % count].centre + vec3{dice(200), dice(200), dice(200)};
            const View view =
                View::from({eye, {dice(90), dice(180), dice(180)}, 90 + dice(70)}, 1.5F);
            const float reach = turn % 2 == 0 ? 0 : 900;
            const SphereTest test(view, reach);
            std::vector<bool> seen(count);
            for_each_bit(culler.cull(tree, spheres, test),
                         [&](uint32_t item) { seen.at(item) = true; });
            for (uint32_t i = 0; i < count; ++i) {
                ASSERT_EQ(seen[i], test.of(spheres[i]) != SphereTest::Outside)
                    << i << " of " << count;
                const double gap = gap_to_view(view, reach, spheres[i]);
                ASSERT_TRUE(std::abs(gap) < 0.02 || seen[i] == (gap < 0)) << gap;
                kept += seen[i] ? 1U : 0U;
            }
        }
        EXPECT_GT(kept, 0U);
    }
}

}  // namespace
}  // namespace leafcast::test
