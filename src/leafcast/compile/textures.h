// Finds the textures that a map's source names.
#pragma once

#include "leafcast/compile/compile.h"
#include "leafcast/compile/plan.h"
#include "leafcast/files/game_files.h"
#include "leafcast/scene/scene.h"

namespace leafcast::compiler {

/// The game that a source is for: the one that its editor names; or else that of the kind of WAD
/// that most of its textures are in; or else Half-Life if it is in the Valve 220 format.
Game game_of(const MapSource& source, GameFiles& files);

/// Gives each texture that is a loose image in a subfolder, or of a long name, a name of its own
/// that a map can hold; and the worldspawn a key that leads back to the image.
void name_loose_textures(MapSource& source, GameFiles& files);

struct MapTextures {
    std::vector<Buffer> records;  ///< as write_bsp() takes them
    std::vector<SceneTexture> pictures;
    std::vector<std::string> missing;
};

/// Adds to the plan the other frames of its animations, and leaves in its worldspawn only the WADs
/// that the game will need.
MapTextures gather_textures(Plan& plan, GameFiles& files, const CompileOptions& options,
                            Warnings& warnings);

}  // namespace leafcast::compiler
