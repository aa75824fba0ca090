#pragma once

#include "leafcast/export/gltf/materials.h"

namespace leafcast::gltf {

/// A box that is seen only from inside, and reaches this many units from its origin. Quake's clouds
/// are painted on it as they stand at the frame's moment.
int sky_mesh(Document& document, Materials& materials, const Frame& frame, float reach);

}  // namespace leafcast::gltf
