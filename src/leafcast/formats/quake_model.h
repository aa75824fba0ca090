#pragma once

#include "leafcast/formats/model_file.h"

namespace leafcast {

/// Reads Quake's MDL (IDPO, version 6). Frames whose names differ only in their last digits make
/// a sequence, and so does each group of frames.
Result<ModelFile> read_quake_model(Bytes file, Warnings& warnings);

}  // namespace leafcast
