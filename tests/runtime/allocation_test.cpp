#include "support/allocations.h"
#include "support/lively.h"
#include "support/walks.h"

namespace leafcast::test {
namespace {

TEST(World, AllocatesNothing) {
    const Scene scene = scene_on_disk(sample_map());
    const std::vector<Camera> cameras = cameras_in(scene, 50);
    const std::vector<std::byte> block = cook(scene);
    const Level level = Level::in(block);
    std::vector<std::byte> memory(World::bytes_needed(level));
    ASSERT_GT(allocations, 0U);

    const size_t before = allocations;
    Arena arena(memory);
    World world(level, arena);
    size_t polygons = 0;
    for (const Camera& camera : cameras) {
        world.add_decal(0, {camera.eye.x, camera.eye.y, 0});
        world.add_light({camera.eye, 100, vec3(1)});
        world.set_time(static_cast<float>(polygons));
        polygons += world.build_frame(camera, 1).translucent_polygons.size();
    }
    EXPECT_EQ(allocations, before);
    EXPECT_EQ(arena.used(), memory.size());
    EXPECT_GT(polygons, 0U);
}

TEST(Sessions, AllocateNothingForWhatLives) {
    const RunningLevel running(living_scene());
    Wanderer wanderer(1);
    const size_t before = allocations;
    for (uint32_t frame = 0; frame < 300; ++frame) {
        if (frame % 50 == 0) running.session().play().fire("all");
        running.session().advance(0.02F, wanderer.steer(running.session().play().player()));
        running.world().build_frame(running.session().play().camera(), 1);
    }
    EXPECT_EQ(allocations, before);
}

TEST(Play, AllocatesNothing) {
    const RunningLevel running(scene_on_disk(sample_map(), {.sounds = true}));
    std::vector<std::byte> memory(Play::bytes_needed(running.level()));
    Wanderer wanderer(1);
    size_t heard = 0;

    const size_t before = allocations;
    Arena arena(memory);
    Play play(running.world(), arena);
    for (uint32_t frame = 0; frame < 2000; ++frame) {
        play.signal(frame / 10);
        play.advance(0.02F, wanderer.steer(play.player()));
        heard += play.heard().size();
    }
    EXPECT_EQ(allocations, before);
    EXPECT_EQ(arena.used(), memory.size());
    EXPECT_GT(heard, 0U);
}

}  // namespace
}  // namespace leafcast::test
