#pragma once

#include "open_file.h"

namespace leafcast::viewer {

/// What the panel shows, besides the open file.
struct Status {
    const Frame* frame = nullptr;
    std::string device;
    float draw_ms = 0;   ///< visibility and drawing
    float frame_ms = 0;  ///< from one frame to the next
    std::optional<Pick> pick;
    std::string notice;  ///< of the last thing done, or that failed
    bool can_cull_less = false;
};

/// What the panel's widgets change.
struct Choices {
    Show show;
    LookOptions look;
    Culling culling = Culling::PvsAndFrustum;
};

/// Call it between Desktop::begin_panel() and present().
void draw_panel(OpenFile& file, const Status& status, Choices& choices);
/// Shown with or without the panel: the notice, and a dot to aim with while the mouse is taken.
void draw_notice(const Status& status);

}  // namespace leafcast::viewer
