// What a player holds: pads, a keyboard and a mouse.
#pragma once

#include <array>
#include <bitset>

#include "leafcast/geometry/vector.h"

namespace leafcast {

enum class Button : uint8_t { A, B, X, Y, Start };

/// A game pad, or the keys that stand for one. Directions are right and up, from -1 to 1.
struct GamePad {
    vec2 stick{0};         ///< `analog` plus `dpad`, for a game that needs only one
    vec2 triggers{0};      ///< left and right, from 0 to 1
    uint32_t buttons = 0;  ///< a bit for each Button that is held
    vec2 analog{0};        ///< the analogue stick alone
    vec2 dpad{0};          ///< the direction pad; on a desktop, the right stick too
    bool is_plugged_in = false;

    [[nodiscard]] bool holds(Button button) const {
        return (buttons >> static_cast<unsigned>(button) & 1) != 0;
    }
    /// Marks the button as held if `is_down`. It never releases one.
    void hold(Button button, bool is_down) {
        buttons |= (is_down ? 1U : 0U) << static_cast<unsigned>(button);
    }
    /// Moves the stick and the direction pad further from where they are, and updates `stick`.
    void push(vec2 by_analog, vec2 by_dpad) {
        analog = clamp(analog + by_analog, -1.0F, 1.0F);
        dpad = clamp(dpad + by_dpad, -1.0F, 1.0F);
        stick = clamp(analog + dpad, -1.0F, 1.0F);
    }
};

/// Keys by their places on the keyboard, whatever its layout. The numbers are USB's, which SDL and
/// the Dreamcast both use.
enum class Key : uint8_t {
    // clang-format off
    A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
    Enter, Escape, Backspace, Tab, Space,
    Right = 79, Left, Down, Up,
    KeypadEnter = 88,
    LeftControl = 224, LeftShift, LeftAlt, RightControl = 228, RightShift, RightAlt,
    // clang-format on
};

/// The mouse's movement since the last frame, and the buttons that are held.
struct Mouse {
    vec2 motion{0};   ///< right and down, in about pixels
    float wheel = 0;  ///< notches away from the user
    bool left = false, right = false;
};

/// The state of every input device in one frame.
struct Inputs {
    static constexpr size_t kPads = 4;

    /// The pads, by the port that each is plugged into.
    std::array<GamePad, kPads> pads{};
    std::bitset<256> keys;  ///< indexed by Key
    Mouse mouse;

    [[nodiscard]] bool holds(Key key) const { return keys[static_cast<size_t>(key)]; }

    /// The port of the pad that a game knows by that number. A pad that is plugged in alone is
    /// number 0, whatever its port.
    [[nodiscard]] size_t port_of(size_t pad) const;
    /// Returns a copy with the pads numbered as port_of() says, and with the keyboard working pad
    /// 0.
    [[nodiscard]] Inputs for_a_game() const;
};

}  // namespace leafcast
