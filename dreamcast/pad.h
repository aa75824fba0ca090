#pragma once

#include "leafcast/game/input.h"

namespace leafcast::dreamcast {

struct Pad {
    /// As the pad numbers them.
    enum Button : uint32_t {
        kB = 1U << 1,
        kA = 1U << 2,
        kStart = 1U << 3,
        kUp = 1U << 4,
        kDown = 1U << 5,
        kLeft = 1U << 6,
        kRight = 1U << 7,
        kY = 1U << 9,
        kX = 1U << 10
    };

    uint32_t buttons = 0;
    glm::ivec2 stick{0};     ///< right and down, from -128 to 127
    glm::ivec2 triggers{0};  ///< left and right, up to 255

    [[nodiscard]] bool holds(uint32_t button) const { return (buttons & button) != 0; }
    /// Whether A, B, X, Y and Start are all held, which by the console's custom quits a game.
    [[nodiscard]] bool asks_to_leave() const {
        constexpr uint32_t kAll = kA | kB | kX | kY | kStart;
        return (buttons & kAll) == kAll;
    }
    [[nodiscard]] float axis(uint32_t more, uint32_t less) const {
        return static_cast<float>(holds(more) - holds(less));
    }
    /// The stick, from -1 to 1.
    [[nodiscard]] vec2 tilt() const { return beyond_slack(stick, 128); }
    /// The triggers, from 0 to 1.
    [[nodiscard]] vec2 squeeze() const { return beyond_slack(triggers, 255); }

    [[nodiscard]] GamePad for_a_game() const {
        GamePad pad{.triggers = squeeze(), .is_plugged_in = true};
        pad.push(tilt() * vec2(1, -1), {axis(kRight, kLeft), axis(kUp, kDown)});
        using enum leafcast::Button;
        for (const auto& [theirs, own] :
             {std::pair(A, kA), {B, kB}, {X, kX}, {Y, kY}, {Start, kStart}})
            pad.hold(theirs, holds(own));
        return pad;
    }

private:
    /// Takes out a dead zone, since the stick and the triggers do not come quite to rest.
    static vec2 beyond_slack(glm::ivec2 value, float most) {
        constexpr int kSlack = 20;
        return vec2(value - clamp(value, -kSlack, kSlack)) / (most - kSlack);
    }
};

/// What a rumble pack is told, for a strength from 0 to 1.
constexpr uint32_t rumble_word(float strength) {
    constexpr uint32_t kFirstMotor = 1U << 4, kGoesOn = 1, kPitch = 30U << 16;
    const auto power = static_cast<uint32_t>(static_cast<int>(7 * strength + 0.99F));
    return kFirstMotor | (power == 0 ? 0 : kGoesOn | power << 12 | kPitch);
}

}  // namespace leafcast::dreamcast
