#pragma once

#include "leafcast/files/file.h"

namespace leafcast::dreamcast {

/// Encodes WAV files as the pack that level/dreamcast/music_pack.h lays out. It is empty if there
/// are none.
Result<Buffer> pack_music(std::span<const File> tracks);

}  // namespace leafcast::dreamcast
