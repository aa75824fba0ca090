// From glTF's primitives to points and triangles.
#pragma once

#include "leafcast/formats/gltf/skeleton.h"
#include "leafcast/formats/gltf/skins.h"

namespace leafcast::gltf_in {

/// Returns the parts of a node's mesh, in the node's own space: one for each primitive, and one for
/// each outline.
std::vector<MeshPart> parts_of_node(GltfFile& file, Skeleton& skeleton, Coats& coats, int number);

bool is_skinned(const GltfFile& file, const tinygltf::Node& node);

}  // namespace leafcast::gltf_in
