#pragma once

#include <memory>

#include "leafcast/cook/cook.h"
#include "leafcast/runtime/session.h"

namespace leafcast {

/// Turns a SaveFault into an error with a message, or into success.
Result<void> outcome_of(SaveFault fault);

/// A cooked level with its Session and their memory, for programs that have a heap.
/// It keeps nothing of the scene.
class RunningLevel {
public:
    using Drawing = Session::Drawing;

    explicit RunningLevel(const Scene& scene, Drawing drawing = Drawing::Frames)
        : RunningLevel(cook(scene), drawing) {}
    /// Runs a block that came from cook() or from read_leaf().
    explicit RunningLevel(std::vector<std::byte> block, Drawing drawing = Drawing::Frames);

    [[nodiscard]] Session& session() const { return *session_; }
    [[nodiscard]] World& world() const { return session_->world(); }
    [[nodiscard]] const Level& level() const { return session_->level(); }

    /// Returns the level's present state, for restore().
    [[nodiscard]] Buffer save() const;
    /// Goes back to a save of this same level. After an error, nothing has changed.
    [[nodiscard]] Result<void> restore(Bytes save) const;

    /// Starts another level in this one's place, as Session::change_level() does. Make any renderer
    /// or mixer anew afterwards.
    void change_level(std::vector<std::byte> block, std::string_view landmark = {});

private:
    Arena renew_memory(const Level& level, Drawing drawing);

    std::vector<std::byte> block_;
    std::unique_ptr<std::byte[]> memory_;
    /// The memory of the level before, since a host may still be going through its events.
    std::unique_ptr<std::byte[]> last_memory_;
    std::unique_ptr<Session> session_;
};

/// A Play with its own memory, for a world that has not been played. It starts at the world's time.
/// The world must outlive it.
class RunningPlay {
public:
    explicit RunningPlay(LevelState& world);

    Play& operator*() const { return *play_; }
    Play* operator->() const { return play_.get(); }

private:
    std::vector<std::byte> memory_;
    std::unique_ptr<Play> play_;
};

}  // namespace leafcast
