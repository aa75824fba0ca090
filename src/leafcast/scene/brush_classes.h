// The classes of brush entity that the games draw.
#pragma once

#include <string_view>

#include "leafcast/base/kinds.h"

namespace leafcast {

/// What a class does with its `angles`, and how it moves as the level starts.
enum class BrushStart {
    Hidden,
    Unturned,
    Turned,
    WithoutYaw,
    SlidingDoor,
    RotatingDoor,
    Platform,
    Train,
    TrackTrain,
    Pushable,
};

/// Hidden for a class that Half-Life does not know.
BrushStart brush_start(Game game, std::string_view class_name);

}  // namespace leafcast
