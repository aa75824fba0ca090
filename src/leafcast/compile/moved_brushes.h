#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/formats/map_source.h"

namespace leafcast::compiler {

/// Gives each `misc_external_map` the brushes of the source that it names, and follows
/// `zhlt_transform`. Textures stay as they lie on the brushes. It refuse()s a source that cannot be
/// read.
void move_brushes(MapSource& source, GameFiles& files);

}  // namespace leafcast::compiler
