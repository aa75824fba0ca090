#pragma once

#include "leafcast/formats/model_file.h"

namespace leafcast {

/// Reads Quake's SPR (version 1), Half-Life's (2), or the one in full colour that later engines
/// have (32).
Result<ModelFile> read_sprite(Bytes file, Warnings& warnings);

}  // namespace leafcast
