#include "leafcast/runtime/draw/occlusion.h"

#include <random>

#include "leafcast/runtime/trace.h"
#include "support/game.h"

namespace leafcast::test {
namespace {

/// Returns how many of some random boxes were said to be hidden.
int expect_no_ray_to_reach_what_is_hidden(const Scene& scene, size_t eyes) {
    const RunningLevel running(scene);
    const Level& level = running.level();
    std::mt19937 random(5);
    const auto within = [&](const Box& box) {
        std::uniform_real_distribution<float> part;
        return mix(box.min, box.max, vec3{part(random), part(random), part(random)});
    };
    int hidden = 0;
    const std::vector<Camera> cameras = cameras_in(scene, eyes);
    for (const Camera& camera : cameras) {
        OccluderCache occluder;
        for (const Camera& target : cameras) {
            const Box box{target.eye, target.eye + within({vec3(1), vec3(200)})};
            // The cache may still hold the wall that hid the last box, as when a thing has moved.
            if (uint32_t rays = 1; !occluder.hides(level, camera.eye, box, rays)) {
                occluder = {};
                continue;
            }
            ++hidden;
            for (int ray = 0; ray < 12; ++ray)
                EXPECT_TRUE(trace(level, camera.eye, clamp(within(box.grown(60)), box.min, box.max))
                                .stopped());
        }
    }
    return hidden;
}

TEST(Covers, HideOnlyWhatNoRayReaches) {
    EXPECT_GT(expect_no_ray_to_reach_what_is_hidden(scene_on_disk(sample_map()), 30), 20);
}

TEST_F(Corpus, CoversHideOnlyWhatNoRayReaches) {
    int hidden = 0;
    for (const Path& map : maps())
        hidden += expect_no_ray_to_reach_what_is_hidden(scene_on_disk(map), 20);
    EXPECT_GT(hidden, 2000);
}

}  // namespace
}  // namespace leafcast::test
