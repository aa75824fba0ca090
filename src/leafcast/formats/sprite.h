#pragma once

#include "leafcast/formats/figure_file.h"

namespace leafcast {

/// Reads Quake's SPR (version 1) or Half-Life's (version 2).
Result<FigureFile> read_sprite(Bytes file);

}  // namespace leafcast
