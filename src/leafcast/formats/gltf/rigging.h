// From placed meshes to a rigged model's parts.
#pragma once

#include "leafcast/formats/gltf/primitives.h"

namespace leafcast::gltf_in {

/// Adds the mesh of node `number` to `model`, which must already have the skeleton's joints.
void add_node_to_model(GltfFile& file, Skeleton& skeleton, Coats& coats, int number,
                       ModelFile& model);

}  // namespace leafcast::gltf_in
