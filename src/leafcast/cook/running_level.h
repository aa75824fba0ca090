#pragma once

#include <memory>

#include "leafcast/cook/cook.h"
#include "leafcast/runtime/world.h"

namespace leafcast {

/// A cooked level with its World and their memory, for programs that have a heap.
/// It keeps nothing of the scene.
class RunningLevel {
public:
    explicit RunningLevel(const Scene& scene);

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] const Level& level() const { return world_->level(); }

private:
    std::vector<std::byte> block_;
    std::unique_ptr<std::byte[]> arena_;
    std::unique_ptr<World> world_;
};

}  // namespace leafcast
