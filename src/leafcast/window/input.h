#pragma once

#include <bitset>
#include <vector>

#include "leafcast/explore/wishes.h"
#include "leafcast/game/platform.h"
#include "leafcast/window/screen.h"

namespace leafcast::window {

/// What one press does.
enum class Action {
    Fly,
    Restart,
    Trigger,
    Screenshot,
    Save,
    Load,
    GoBack,
    CopyCamera,
    FreezePvs,
    Wireframe,
    Lightmaps,
    Leaves,
    Order,
    Hulls,
    Hidden,
    Panel,
    FreeMouse,
    Quit,
};

/// The keyboard, the mouse and any game pads. Keys that move go by their place on the keyboard.
class Input {
public:
    /// `on_picture` is whether the mouse is clear of the panel.
    std::optional<Action> handle(const SDL_Event& event, bool on_picture);

    /// Returns what was asked for since the last call, which was `seconds` ago. A key that was down
    /// at any time counts.
    Wishes take_wishes(float seconds, bool flying);

    /// Returns the raw input since the last call. A game calls this in place of take_wishes().
    Inputs take_inputs();
    /// `strength` is from 0 to 1.
    void rumble(uint32_t port, float strength);

    /// If `grabs`, a click takes the mouse for looking round. Otherwise the view is dragged.
    void set_grabs_mouse(bool grabs) { grabs_mouse_ = grabs; }

private:
    void handle_mouse(const SDL_Event& event, bool on_picture);

    std::bitset<SDL_NUM_SCANCODES> held_, struck_;
    /// Each keeps its place, and a new one takes the first that is empty.
    std::vector<Owned<SDL_GameController, SDL_GameControllerClose>> pads_;
    Gestures gathered_;
    Mouse mouse_;  ///< with the buttons that have been struck
    bool grabs_mouse_ = true;
    bool dragging_ = false;
};

}  // namespace leafcast::window
