#pragma once

#include "leafcast/formats/model_file.h"
#include "leafcast/scene/map/texture_loader.h"

namespace leafcast {

/// Finds the file whose name is the model's with `suffix` for its extension.
using FindCompanion = std::function<std::optional<File>(const std::string& suffix)>;

/// Reads a studio model, Quake model or sprite, whichever `bytes` are.
Result<ModelFile> read_model_file(Bytes bytes, const Path& path, const FindCompanion& find,
                                  Warnings& warnings);

/// Reads a glTF file through `reader`. The files that it names are looked for from its own folder.
Result<ModelFile> read_gltf_model(Bytes bytes, const Path& path, GameFiles& files,
                                  GltfReader reader, GltfUse use, Warnings& warnings);

/// Adds a model, with its images as textures of the scene. Returns its index. If it would
/// pass a limit, it refuses and adds nothing.
uint32_t add_model(Scene& scene, std::string name, ModelFile file, TextureLoader& textures);

/// A chequered box of 16 units, standing on its origin.
ModelFile placeholder_model();

/// A white dot of 16 units with a soft edge: for particles, and in place of a game's sprites that
/// are not at hand.
ModelFile dot_sprite();

}  // namespace leafcast
