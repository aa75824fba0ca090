// Runs a game on KallistiOS.
#include <arch/arch.h>
#include <arch/stack.h>
#include <kos/thread.h>
#include <malloc.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "game/console_platform.h"
#include "kos/kos_console.h"
#include "leafcast/level/dreamcast/level_pack.h"
#include "leafcast/level/dreamcast/player_image.h"

namespace leafcast::kos {
namespace {

/// How much of the heap is left for KallistiOS's files and threads, and for the game's own use.
constexpr size_t kLeftBytes = 256U << 10;

/// Allocates all the free RAM but kLeftBytes; or nothing, if there is no more than that.
std::span<std::byte> take_free_ram() {
    constexpr size_t kLineBytes = 32;
    const size_t unused =
        _arch_mem_top - THD_KERNEL_STACK_SIZE - reinterpret_cast<uintptr_t>(sbrk(0));
    const size_t bytes = (unused - std::min(unused, kLeftBytes)) / kLineBytes * kLineBytes;
    auto* memory = static_cast<std::byte*>(memalign(kLineBytes, bytes));
    return {memory, memory ? bytes : 0};
}

void* play(void* /*nothing*/) {
    Console console;
    const std::span<std::byte> ram = take_free_ram();
    if (ram.size() < dreamcast::kCampaignBytes)
        console.stop(
            std::array{Text("The program leaves only ", ram.size() / 1024, " KB of RAM.")});
    dreamcast::run_game_on(console, {}, ram);
}

}  // namespace
}  // namespace leafcast::kos

int main() {
    // The main thread's stack is too small for the deepest trees that a level may have.
    kthread_attr_t wishes{};
    wishes.stack_size = leafcast::dreamcast::kStackBytes;
    wishes.label = "leafcast";
    kthread_t* game = thd_create_ex(&wishes, leafcast::kos::play, nullptr);
    if (!game) {
        std::puts("leafcast: the program leaves no RAM for the game's stack");
        return EXIT_FAILURE;
    }
    thd_join(game, nullptr);
}
