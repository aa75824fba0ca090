#pragma once

#include "leafcast/formats/model_file.h"

namespace leafcast {

/// A `.gltf` or `.glb` as one rigged model, or as a world: its default scene, with each animation
/// a sequence. What it holds that is not drawn costs one warning, which names it. This is a
/// GltfReader.
Result<ModelFile> read_gltf(Bytes file, const ReadNamed& read_named, Warnings& warnings,
                            GltfUse use = GltfUse::Model);

}  // namespace leafcast
