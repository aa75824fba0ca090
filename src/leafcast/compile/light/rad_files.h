#pragma once

#include "leafcast/compile/plan.h"
#include "leafcast/files/game_files.h"

namespace leafcast::compiler {

/// Reads the texture lights of the game's `lights.rad`, of the `.rad` beside the map, and of the
/// `named` files, which must exist.
TextureLights texture_lights_of(const Plan& plan, GameFiles& files, std::span<const Path> named,
                                Warnings& warnings);

}  // namespace leafcast::compiler
