// Not a player: the least program that makes the SH-4 linker take in the whole runtime.
#include "leafcast/runtime/lightmap.h"
#include "leafcast/runtime/play.h"

/// Returns a sum that depends on every step, so that none is optimised away.
extern "C" [[gnu::used]] size_t draw_one_frame(const std::byte* block, size_t block_size,
                                               std::byte* memory, leafcast::Rgba* luxels,
                                               const leafcast::Camera* camera, float time) {
    using namespace leafcast;
    const Level level = Level::in({block, block_size});
    Arena arena({memory, 2 * World::bytes_needed(level)});
    World world(level, arena);
    Play play(world, arena);
    play.signal(1);
    play.advance(time, {camera->angles, time > 1, time > 2, time > 3});
    world.add_decal(0, camera->eye);
    world.add_light({camera->eye, time, vec3(1)});
    const Frame& frame = world.build_frame(play.camera(), 4.0F / 3);

    size_t sum = world_bytes(level) + play.heard().size() + frame.translucent_polygons.size();
    for (const uint32_t index : frame.chains) {
        const Surface& surface = level.surfaces[index];
        if (!surface.lit) continue;
        compose_light(frame, index, 0,
                      {luxels, size_t{surface.light_width} * surface.light_height});
        sum += static_cast<size_t>(light_key(frame, index, 0));
    }
    return sum;
}
