#pragma once

#include "leafcast/render/pvr/pvr_renderer.h"
#include "leafcast/runtime/play.h"
#include "pad.h"

namespace leafcast::dreamcast {

/// A walk or flight through a console's level, by the pad. It is all of the player but the
/// hardware.
class Walkthrough {
public:
    /// The level's block must outlive it. The arena must have bytes_needed() left.
    Walkthrough(const Level& level, Arena& arena, pvr::TextureMemory textures);

    /// It works in `scratch`, of which it needs no more than it returns.
    static size_t bytes_needed(const Level& level, std::span<std::byte> scratch);

    /// Plays on for that long, and has the renderer prepare the frame. `cycles` are those of the
    /// last frame, for the counters.
    const Frame& advance(const Pad& pad, float seconds, uint32_t cycles);

    [[nodiscard]] const Level& level() const { return world_.level(); }
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] Play& play() { return play_; }
    [[nodiscard]] pvr::Renderer& renderer() { return renderer_; }
    /// None, while the level stands still.
    [[nodiscard]] std::span<const Heard> heard() {
        return still_ ? std::span<const Heard>() : play_.heard();
    }

private:
    [[nodiscard]] Camera camera() const;
    void steer(const Pad& pad, uint32_t pressed, float seconds);
    void show_counters(float seconds, uint32_t cycles);

    World world_;
    Play play_;
    pvr::Renderer renderer_;
    uint32_t held_ = 0;
    bool still_;
    bool shows_counters_ = false;
    uint32_t surfaces_ = 0;
    uint32_t shortfall_ = 0;
};

}  // namespace leafcast::dreamcast
