#pragma once

#include "hardware/chip_report.h"
#include "leafcast/render/pvr/pvr_renderer.h"
#include "leafcast/runtime/session.h"
#include "pad.h"

namespace leafcast::dreamcast {

Controls controls_of(const Pad& pad);

/// A walk or flight through a console's level, by the pad. It is all of the player but the
/// hardware.
class Walkthrough {
public:
    /// The level's block must outlive it. The arena must have bytes_needed() left.
    Walkthrough(const Level& level, Arena& arena, pvr::TextureMemory textures,
                float aspect = pvr::kAspect);

    static size_t bytes_needed(const Level& level) {
        return Session::bytes_needed(level) + pvr::Renderer::bytes_needed(level);
    }

    /// Plays on for that long, and has the renderer prepare the frame. `cycles` are those of the
    /// last frame, for the counters.
    const Frame& advance(const Pad& pad, float seconds, uint32_t cycles) {
        play_on(pad, seconds);
        return prepare(seconds, cycles, nullptr);
    }
    /// The two halves of advance(), between which a Campaign may change level. `others` has any
    /// keys and mouse. The counters also show `chip`, if it is given.
    GameEvents play_on(const Pad& pad, float seconds, const Inputs& others = {});
    const Frame& prepare(float seconds, uint32_t cycles, const ChipReport* chip);
    /// Starts a level that was cooked to stand still until the pad is touched.
    void set_going() { still_ = false; }

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Level& level() const { return session_.level(); }
    [[nodiscard]] World& world() const { return session_.world(); }
    [[nodiscard]] Play& play() const { return session_.play(); }
    [[nodiscard]] pvr::Renderer& renderer() { return renderer_; }
    [[nodiscard]] bool shows_counters() const { return shows_counters_; }
    /// The voices to play; none while the level stands still.
    [[nodiscard]] std::span<const Heard> heard() const {
        return still_ ? std::span<const Heard>() : play().heard();
    }

private:
    [[nodiscard]] Camera camera() const;
    GameEvents steer(const Pad& pad, const Inputs& others, uint32_t pressed, float seconds);
    void show_counters(float seconds, uint32_t cycles, const ChipReport* chip);

    Session session_;
    pvr::Renderer renderer_;
    float aspect_;
    uint32_t held_ = 0;
    bool still_;
    bool shows_counters_ = false;
    uint32_t surfaces_ = 0;
    uint32_t shortfall_ = 0;
};

}  // namespace leafcast::dreamcast
