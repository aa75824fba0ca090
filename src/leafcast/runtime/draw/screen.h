#pragma once

#include "leafcast/runtime/draw/overlay.h"
#include "leafcast/runtime/state.h"

namespace leafcast {

/// Adds what a player sees besides the level: a fade, its texts, and their health once it is not
/// full.
void show_screen(const LevelState& state, float aspect, Overlay& overlay);

}  // namespace leafcast
