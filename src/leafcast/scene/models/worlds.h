// Open worlds from glTF: by themselves, and in maps.
#pragma once

#include "leafcast/scene/map/texture_loader.h"

namespace leafcast {

/// Adds what a file that was read as a world holds: its scenery, its actors,
/// and its sounds. It refuse()s.
void add_world(Scene& scene, std::string name, ModelFile file, const Actor& place,
               TextureLoader& textures);

/// A camera to the south-east of a world and above it, with its land and its actors in view.
Camera camera_over(const ModelFile& world);

}  // namespace leafcast
