#pragma once

#include "leafcast/compile/light/bake.h"
#include "leafcast/files/game_files.h"

namespace leafcast::compiler {

/// Gives the stage the triangles of each model that asks for a shadow, as it stands at first.
void add_model_shadows(std::span<const Entity> entities, GameFiles& files, LightStage& stage,
                       Warnings& warnings);

}  // namespace leafcast::compiler
