#include "leafcast/cook/running_level.h"

namespace leafcast {

RunningLevel::RunningLevel(std::vector<std::byte> block) : block_(std::move(block)) {
    const Level level = Level::in(block_);
    const size_t size = World::bytes_needed(level);
    // Left untouched, the part that no frame fills costs no memory.
    arena_ = std::make_unique_for_overwrite<std::byte[]>(size);
    Arena arena({arena_.get(), size});
    world_ = std::make_unique<World>(level, arena);
}

RunningPlay::RunningPlay(World& world) : arena_(Play::bytes_needed(world)) {
    Arena arena(arena_);
    play_ = std::make_unique<Play>(world, arena);
}

}  // namespace leafcast
