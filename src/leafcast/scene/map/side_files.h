// The files beside a map that take the place of its own parts.
#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/formats/bsp.h"

namespace leafcast {

struct SideFiles {
    bool coded_light = true;  ///< an `.lt2`; a map with no light of its own takes it either way
    bool entities = true;     ///< an `.ent`
    /// If it is set, this is given the `.tex`, `.lt2` and `.ent` that were used.
    std::vector<File>* used = nullptr;
};

/// The input as a map: with the entities of its `.ent`, the colour of its `.lit`, and the textures
/// of the `.tex` and the light of the `.lt2` that Half-Life's Dreamcast port has. One that is left
/// from an earlier compile is not used, and costs a warning. The result points into `bytes`.
Result<Bsp> read_input_map(Bytes bytes, GameFiles& files, Warnings& warnings,
                           SideFiles wanted = {});

/// Gives a Quake map the colour in `lit`. `map` is its own file, if it has one.
void take_lit(Bsp& bsp, const std::optional<File>& map, const File& lit, Warnings& warnings);

/// The port's WADs of the map, whose pixels go before all others. A map with no sign of it has
/// none.
std::vector<File> port_wads(GameFiles& files);

}  // namespace leafcast
