// Open worlds from glTF: by themselves, and in maps.
#pragma once

#include "leafcast/scene/texture_loader.h"

namespace leafcast {

/// Adds what a file that was read as a world holds: its scenery, its actors,
/// and its sounds. It refuse()s.
void add_world(Scene& scene, std::string name, FigureFile file, const Actor& place,
               TextureLoader& textures);

/// From the south-east and above, with all that stands still in view.
Camera camera_over(const Scenery& scenery);

}  // namespace leafcast
