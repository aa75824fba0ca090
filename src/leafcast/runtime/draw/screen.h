#pragma once

#include "leafcast/runtime/draw/overlay.h"
#include "leafcast/runtime/state.h"

namespace leafcast {

/// Adds what a player sees besides the level: a fade and its texts.
void show_screen(const LevelState& state, float aspect, Overlay& overlay);
/// The player's health and armour, once those are not as at the start.
void show_vitals(const LevelState& state, Overlay& overlay);

}  // namespace leafcast
