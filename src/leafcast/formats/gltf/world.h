// A glTF scene as an open world: what stands still, what its animations move, and what a game will.
#pragma once

#include "leafcast/formats/gltf/rigging.h"

namespace leafcast::gltf_in {

/// Goes by the scene's custom property `world`; or else by whether what stands still spans 16
/// metres.
bool looks_like_a_world(GltfFile& file, const Skeleton& skeleton);

/// Reads the scene into `model`, which must have the skeleton's joints, and no parts yet.
void read_world(GltfFile& file, Skeleton& skeleton, Coats& coats, ModelFile& model);

}  // namespace leafcast::gltf_in
