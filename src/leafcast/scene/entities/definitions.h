#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/formats/fgd.h"

namespace leafcast {

/// Reads the entity classes of all the game's .fgd files.
ClassDefaults read_definitions(GameFiles& files, Warnings& warnings);

}  // namespace leafcast
