#include "leafcast/runtime/land/land_trace.h"
#include "support/game.h"
#include "support/test_land.h"

namespace leafcast::test {
namespace {

class LandTracing : public testing::Test {
protected:
    float dice(float low, float high) {
        return low + (high - low) * static_cast<float>(random_() >> 8) / 0x1p24F;
    }
    vec3 within(float reach) {
        return {dice(-reach, reach), dice(-reach, reach), dice(-reach, reach)};
    }

    std::mt19937 random_{9};
};

TEST_F(LandTracing, AMillionRaysAimedAtSharedEdgesNeverSlipThrough) {
    const vec3 centre(21000, -7000, 3000);
    TestLand closed;
    closed.add({globe_of(64, TestLand::kPlain, kWhite,
                         [](vec3 way) {
                             return 3000 + 0.3F * hill_height(vec2(way.x - way.z, way.y + way.z) *
                                                              5000.0F);
                         })},
               {.origin = centre});
    const RunningLevel running(closed.scene());
    const Land& land = running.level().land;
    ASSERT_GT(land.fragments.size(), 30U);
    int slipped = 0;
    for (int i = 0; i < 1'000'000; ++i) {
        const TrianglePoints corners =
            land.points_of(land.solid_triangles[random_() % land.solid_triangles.size()]);
        const size_t edge = random_() % 3;
        // One in four is aimed at a corner.
        const vec3 aim = mix(corners[edge], corners[(edge + 1) % 3], i % 4 == 0 ? 0 : dice(0, 1));
        const vec3 from = centre + within(1200);
        const Sweep sweep = sweep_land(land, from, from + 4.0F * (aim - from));
        slipped += sweep.hit() ? 0 : 1;
    }
    EXPECT_EQ(slipped, 0);
}

/// The distance from a point to a triangle, worked out in doubles.
double gap_between(glm::dvec3 point, const TrianglePoints& triangle) {
    const std::array<glm::dvec3, 3> corners{triangle[0], triangle[1], triangle[2]};
    const glm::dvec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    double least = 1e30;
    bool is_over = length(normal) > 0;
    for (size_t i = 0; i < 3; ++i) {
        const glm::dvec3 edge = corners[(i + 1) % 3] - corners[i];
        const double part =
            length(edge) > 0 ? std::clamp(dot(point - corners[i], edge) / dot(edge, edge), 0.0, 1.0)
                             : 0;
        least = std::min(least, distance(point, corners[i] + part * edge));
        is_over &= dot(cross(edge, point - corners[i]), normal) >= 0;
    }
    return is_over ? std::abs(dot(point - corners[0], normalize(normal))) : least;
}

TEST_F(LandTracing, BallsAndRaysStopWhereASlowMarchOverTheSourceDoes) {
    const TestLand source = TestLand::hills(12, 6);
    std::vector<TrianglePoints> triangles;
    for (const SceneryPlacing& placing : source.file.scenery.placings) {
        for (const MeshPart& part : source.file.scenery.meshes[placing.mesh]) {
            for (const TriangleCorners& corners : part.triangles) {
                for (vec3& point : triangles.emplace_back(part.points_of(corners)))
                    point = placing.placement.to_world(point);
            }
        }
    }
    const auto gap_at = [&](vec3 point) {
        double least = 1e30;
        for (const TrianglePoints& triangle : triangles)
            least = std::min(least, gap_between(point, triangle));
        return least;
    };
    TestLand copied = source;
    // Each kind of tree is placed twice more, out of the way, so that it is baked as instances.
    for (uint32_t i = 0; i < 8; ++i) copied.place(1 + i % 4, {.origin{9000, 0, 0}});
    const RunningLevel running(copied.scene());
    ASSERT_EQ(running.level().land.instances.size(), 14U);
    int hits = 0;
    for (int i = 0; i < 60; ++i) {
        const float radius = i % 3 == 0 ? 0 : dice(1, 60);
        const vec3 aim = triangles[random_() % triangles.size()][0] + within(50);
        const vec3 from = aim + within(300) + vec3(0, 0, 300);
        if (gap_at(from) < radius + 1) continue;
        const vec3 to = from + 1.3F * (aim - from);
        const Sweep sweep = running.world().trace(from, to, radius);
        // Each step of the march is the distance to the nearest triangle. The margin allows for
        // the rounding of stored vertices.
        constexpr float kMargin = 0.15F;
        for (double gone = 0; gone < distance(from, sweep.end);) {
            const double room =
                gap_at(from + normalize(to - from) * static_cast<float>(gone)) - radius;
            ASSERT_GT(room, -kMargin) << i;
            ASSERT_TRUE(radius > 0 || room > 0.3 || distance(from, sweep.end) - gone < 8) << i;
            gone += std::max(room, 0.5);
        }
        if (!sweep.hit()) continue;
        ++hits;
        EXPECT_NEAR(gap_at(sweep.end), radius, kMargin) << i;
        EXPECT_GT(gap_at(sweep.end + sweep.normal * 0.5F), radius + 0.2) << i;
        EXPECT_FALSE(
            running.world().trace(sweep.end, sweep.end + sweep.normal * 0.5F, radius).hit())
            << i;
    }
    EXPECT_GT(hits, 30);
}

}  // namespace
}  // namespace leafcast::test
