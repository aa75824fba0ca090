#pragma once

#include <memory>

#include "leafcast/cook/cook.h"
#include "leafcast/runtime/play.h"

namespace leafcast {

/// A cooked level with its World and their memory, for programs that have a heap.
/// It keeps nothing of the scene.
class RunningLevel {
public:
    explicit RunningLevel(const Scene& scene) : RunningLevel(cook(scene)) {}
    /// Of a block from cooking, or from read_leaf().
    explicit RunningLevel(std::vector<std::byte> block);

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] const Level& level() const { return world_->level(); }

private:
    std::vector<std::byte> block_;
    std::unique_ptr<std::byte[]> arena_;
    std::unique_ptr<World> world_;
};

/// Likewise a Play, which starts at the world's time. The world must outlive it.
class RunningPlay {
public:
    explicit RunningPlay(World& world);

    Play& operator*() const { return *play_; }
    Play* operator->() const { return play_.get(); }

private:
    std::vector<std::byte> arena_;
    std::unique_ptr<Play> play_;
};

}  // namespace leafcast
