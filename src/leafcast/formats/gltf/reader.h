#pragma once

#include "leafcast/formats/model_file.h"

namespace leafcast {

/// Reads the default scene of a `.gltf` or `.glb`, as one rigged model or as an open world. Each
/// animation becomes a sequence. `read_named` supplies the buffers and images that are files of
/// their own. One warning names all the features of the file that are not drawn.
///
/// This is the GltfReader to give to SceneOptions::read_gltf.
Result<ModelFile> read_gltf(Bytes file, const ReadNamed& read_named, Warnings& warnings,
                            GltfUse use = GltfUse::Model);

}  // namespace leafcast
