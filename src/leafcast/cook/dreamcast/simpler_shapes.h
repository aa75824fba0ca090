// Most models are a few pixels high most of the time, and the console pays for every triangle.
#pragma once

#include <vector>

#include "leafcast/runtime/level.h"

namespace leafcast::dreamcast {

struct CookedFigures {
    std::vector<FigureEntry> entries;
    std::vector<std::byte> blocks;
};

/// A level's figures, with a chain of simpler shapes after each shape of a skinned one.
CookedFigures with_simpler_shapes(const Level& level);

}  // namespace leafcast::dreamcast
