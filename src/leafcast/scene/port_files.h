// The files that Half-Life's Dreamcast port keeps beside a map.
#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/formats/bsp.h"

namespace leafcast {

/// The input as a map: with the textures of its `.tex` and the light of its `.lt2`, if it has them.
/// The result points into `bytes`.
Result<Bsp> read_input_map(Bytes bytes, GameFiles& files, Warnings& warnings,
                           bool coded_light = true);

/// The map's own WADs, whose pixels go before all others. A map with no sign of the port has none.
std::vector<File> port_wads(GameFiles& files);

}  // namespace leafcast
