// From placed meshes to a rigged figure's parts.
#pragma once

#include "leafcast/formats/gltf/primitives.h"

namespace leafcast::gltf_in {

/// `figure` has the skeleton's joints.
void add_node_to_figure(GltfFile& file, Skeleton& skeleton, Coats& coats, int number,
                        FigureFile& figure);

}  // namespace leafcast::gltf_in
