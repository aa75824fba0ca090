// The classes of brush entity that the games draw, or that stop a player.
#pragma once

#include <string_view>

#include "leafcast/formats/entities.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// What a class does with its `angles`, and how it moves as the level starts.
enum class BrushStart {
    Hidden,
    Unturned,
    Turned,
    WithoutYaw,
    SlidingDoor,
    RotatingDoor,
    Button,
    Lever,
    Platform,
    Train,
    TrackTrain,
    Pushable,
};

/// Hidden for a class that Half-Life does not know.
BrushStart brush_start(Game game, std::string_view class_name);

/// Whether a brush entity of solid contents stops what moves, as the level starts.
bool starts_blocking(Game game, const Entity& entity);

}  // namespace leafcast
