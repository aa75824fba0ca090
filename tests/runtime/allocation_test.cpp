#include <atomic>
#include <cstdlib>

#include "support/game.h"

namespace {
std::atomic<size_t> allocations = 0;
}

[[gnu::noinline]] void* operator new(size_t size) {
    ++allocations;
    if (void* block = std::malloc(size)) return block;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}

[[gnu::noinline]] void operator delete(void* block, size_t /*size*/) noexcept {
    std::free(block);
}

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

}  // namespace
}  // namespace leafcast::test
