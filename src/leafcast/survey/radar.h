// Half-Life's own overviews, which spectators and radars show.
#pragma once

#include "leafcast/render/renderer.h"
#include "leafcast/runtime/world.h"
#include "leafcast/scene/map/cameras.h"

namespace leafcast {

struct Radar {
    static constexpr uint32_t kWidth = 1024, kHeight = 768;
    /// The colour that the game shows as transparent.
    static constexpr Rgba kClear{0, 255, 0, 255};

    Image picture;       ///< for `overviews/NAME.bmp`
    std::string script;  ///< for `overviews/NAME.txt`
};

/// Draws the overview of the map that has that `name`. The renderer must have been made for the
/// world's level, and is left at the picture's size.
Radar draw_radar(World& world, Renderer& renderer, const Overview& overview, std::string_view name);

}  // namespace leafcast
