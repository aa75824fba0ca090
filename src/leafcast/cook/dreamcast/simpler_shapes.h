// Most models are a few pixels high most of the time, and the console pays for every triangle.
#pragma once

#include <vector>

#include "leafcast/level/level.h"

namespace leafcast::dreamcast {

struct CookedModels {
    std::vector<ModelEntry> entries;
    std::vector<std::byte> blocks;
    std::vector<Box> bounds;  ///< as Level::sequence_bounds
};

/// Returns a level's models, with a chain of simpler shapes after each shape of a skinned or
/// morphed one. Their triangles are put in the order of strips, and their points in the order of
/// bones.
CookedModels with_simpler_shapes(const Level& level);

}  // namespace leafcast::dreamcast
