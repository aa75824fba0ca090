#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/formats/model_file.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// Reads the input of `files`, whose bytes these are, as a model or sprite.
Result<ModelFile> read_input_model(Bytes bytes, GameFiles& files, Warnings& warnings,
                                   GltfReader read_gltf = nullptr, GltfUse use = GltfUse::Model);

/// Makes a scene with no map, and one actor at its origin, lit from the front. Its start has the
/// angles to see it from; framed() finds the place. The scene of an open world has its own start,
/// and is still to be baked.
Scene model_scene(std::string name, ModelFile file, GameFiles& files, Warnings& warnings);

/// Turns the start of such a scene, and its light with it.
void view_model_from(Scene& scene, vec3 angles);

/// In a map the entity says how a sprite blends. Elsewhere its format must.
void dress_lone_sprite(const ModelFile& sprite, Actor& actor);

}  // namespace leafcast
