#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// Reads the files of the sounds that the scene names. One that is missing or damaged stays
/// silent, and costs a warning.
void load_sounds(Scene& scene, GameFiles& files, Warnings& warnings);

/// Finds the file for a SceneSound's name.
std::optional<File> find_sound(GameFiles& files, const std::string& name);

}  // namespace leafcast
