// A glTF scene as an open world: what stands still, what its animations move, and what a game will.
#pragma once

#include "leafcast/formats/gltf/rigging.h"

namespace leafcast::gltf_in {

/// Whether its scene says that it is one; or else whether what stands still spans 16 metres.
bool looks_like_a_world(GltfFile& file, const Skeleton& skeleton);

/// `model` has the skeleton's joints, and no parts yet.
void read_world(GltfFile& file, Skeleton& skeleton, Coats& coats, ModelFile& model);

}  // namespace leafcast::gltf_in
