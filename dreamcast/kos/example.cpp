// Walks through level.leaf, from the disc, dcload's host or a romdisk, with a line of its own over
// the view.
#include <arch/timer.h>
#include <kos/fs.h>

#include <cstdio>
#include <cstdlib>

#include "hardware/sound.h"
#include "kos/kos_layer.h"
#include "walkthrough.h"

namespace {

std::span<std::byte> read_level() {
    for (const char* path : {"/cd/level.leaf", "/pc/level.leaf", "/rd/level.leaf"}) {
        void* bytes = nullptr;
        if (const ssize_t size = fs_load(path, &bytes); size > 0)
            return {static_cast<std::byte*>(bytes), static_cast<size_t>(size)};
    }
    return {};
}

std::span<std::byte> allocate(size_t size) {
    auto* memory = static_cast<std::byte*>(std::malloc(size));
    return {memory, memory ? size : 0};
}

int fail(const char* cause) {
    std::puts(cause);
    return EXIT_FAILURE;
}

}  // namespace

int main() {
    using namespace leafcast;
    const std::optional<Level> level = kos::level_in(read_level());
    if (!level) return fail("no level.leaf: make one with leafcast cook MAP --target dreamcast");

    kos::Video video;
    const std::optional<pvr::TextureMemory> textures = kos::Video::texture_memory_for(*level);
    const size_t needed =
        dreamcast::Walkthrough::bytes_needed(*level) + dreamcast::SoundChip::bytes_needed(*level);
    Arena arena(allocate(needed));
    if (!textures || arena.is_measuring()) return fail("the level does not fit");

    // Static, since a thread's stack is small here.
    static dreamcast::SoundChip sound(*level, arena);
    static dreamcast::Walkthrough walkthrough(*level, arena, *textures);
    walkthrough.renderer().set_budget(kos::Video::budget());
    for (uint64_t last = timer_us_gettime64();;) {
        const uint64_t now = timer_us_gettime64();
        walkthrough.world().overlay().text({40, 430}, "leafcast on KallistiOS");
        const Frame& frame = walkthrough.advance(
            kos::read_pad(), static_cast<float>(static_cast<uint32_t>(now - last)) / 1e6F, 0);
        last = now;
        sound.update(walkthrough.heard());
        video.present(walkthrough.renderer(), frame);
    }
}
