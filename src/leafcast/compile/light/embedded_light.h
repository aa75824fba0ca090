#pragma once

#include "leafcast/compile/light/bake.h"

namespace leafcast::compiler {

/// For `zhlt_embedlightmap`: Half-Life draws liquids and glass with no lightmap, so each such face
/// gets a texture of its own with its light painted in. `records` are the map's, as write_bsp()
/// takes them.
void embed_light(Bsp& bsp, const LightStage& stage, std::vector<Buffer>& records,
                 Warnings& warnings);

}  // namespace leafcast::compiler
