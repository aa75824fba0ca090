// What a machine gives the Engine. A game does not need this: apps/game has the desktop's, and
// dreamcast/game the console's.
#pragma once

#include "leafcast/runtime/session.h"

namespace leafcast {

enum class Button : uint8_t { A, B, X, Y, Start };

/// A game pad, or the keys that stand for one.
struct GamePad {
    vec2 stick{0};     ///< right and up, from -1 to 1; the direction pad moves it too
    vec2 triggers{0};  ///< left and right, from 0 to 1
    uint32_t buttons = 0;

    [[nodiscard]] bool holds(Button button) const {
        return (buttons >> static_cast<unsigned>(button) & 1) != 0;
    }
    void hold(Button button, bool is_down) {
        buttons |= (is_down ? 1U : 0U) << static_cast<unsigned>(button);
    }
};

class Platform {
public:
    struct Tick {
        GamePad pad;
        float seconds;  ///< that the frame took
    };

    /// In place of the last level. With none, it has said why.
    virtual Session* load(std::string_view name) = 0;
    [[nodiscard]] virtual float aspect() const = 0;
    /// Shows the frame and sounds the voices. None once the user has quit.
    virtual std::optional<Tick> present(const Frame& frame, std::span<const Heard> voices) = 0;
    virtual void log(std::string_view line) = 0;

protected:
    ~Platform() = default;
};

}  // namespace leafcast
