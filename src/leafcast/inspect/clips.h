#pragma once

#include "leafcast/inspect/cells.h"

namespace leafcast {

/// The faces of a model's clip brushes, facing out; they may overlap. A map has those only in its
/// hulls, so one is found where a player's box is stopped and touches nothing.
std::vector<Patch> clip_faces_of(const Level& level, uint32_t model);

}  // namespace leafcast
