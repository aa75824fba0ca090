#pragma once

#include "leafcast/compile/plan.h"
#include "leafcast/files/game_files.h"

namespace leafcast::compiler {

/// Those of the game's `lights.rad`, of the map's own list, and of the `named` ones, which must be
/// there.
TextureLights texture_lights_of(const Plan& plan, GameFiles& files, std::span<const Path> named,
                                Warnings& warnings);

}  // namespace leafcast::compiler
