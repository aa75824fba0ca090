#pragma once

#include "leafcast/runtime/play.h"
#include "leafcast/runtime/save.h"

namespace leafcast {

/// A level that is being played. It owns the level's state, steps it, saves it and changes level,
/// in memory that it takes once for each level. Every host runs its levels through one.
class Session {
public:
    /// With Drawing::None, a session has no frame pools and no world().
    enum class Drawing : uint8_t { None, Frames };

    /// The arena must have bytes_needed() left. It and the level's block must outlive their use
    /// here.
    Session(const Level& level, Arena& arena, Drawing drawing = Drawing::Frames);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    static size_t bytes_needed(const Level& level, Drawing drawing = Drawing::Frames);

    [[nodiscard]] Drawing drawing() const { return drawing_; }
    [[nodiscard]] const Level& level() const { return state_->level(); }
    [[nodiscard]] LevelState& state() const { return *state_; }
    /// The same state, as the World that builds frames of it. With Drawing::None, calling this
    /// stops the program.
    [[nodiscard]] World& world() const {
        if (drawing_ == Drawing::None) __builtin_trap();
        return *static_cast<World*>(state_);
    }
    /// The gameplay: the player, the entities and their sounds.
    [[nodiscard]] Play& play() const { return *play_; }

    /// Takes one step, as Play::step() does.
    GameEvents step(const Controls& controls) const { return play_->step(controls); }
    GameEvents advance(float seconds, const Controls& controls) const {
        return play_->advance(seconds, controls);
    }

    /// These three save and restore the level's state, as the functions of runtime/save.h do.
    [[nodiscard]] size_t save_bytes() const { return leafcast::save_bytes(*state_); }
    void save(std::span<std::byte> out) const { write_save(*state_, out); }
    [[nodiscard]] SaveFault restore(std::span<const std::byte> save) const;

    /// Starts another level in this one's place, with its own look and detail. The player arrives
    /// as Play::arrive() says. A Campaign does this by itself, and remembers the levels that were
    /// left. The arena may be the same memory, once the last step's events have been read.
    /// References from state(), world() and play() become invalid.
    void change_level(const Level& next, Arena& arena, std::string_view landmark = {});

private:
    void start(const Level& level, Arena& arena);

    Drawing drawing_;
    // Storage for what `state_` and `play_` point to. Only one of the first two is in use.
    std::optional<LevelState> bare_room_;
    std::optional<World> world_room_;
    std::optional<Play> play_room_;
    LevelState* state_ = nullptr;
    Play* play_ = nullptr;
};

}  // namespace leafcast
