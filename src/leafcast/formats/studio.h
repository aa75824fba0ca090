#pragma once

#include <functional>
#include <optional>

#include "leafcast/formats/model_file.h"

namespace leafcast {

/// Gives the bytes of the file named as the model, with `suffix` ("T.mdl", "01.mdl") for its
/// extension; or the reason why not.
using CompanionReader = std::function<Result<Buffer>(const std::string& suffix)>;

/// Reads Half-Life's MDL (IDST, version 10). `stem` is the file's name without its extension.
///
/// What drawing can do without, such as a hit box, one skin or one sequence, costs a warning if it
/// is damaged. A model with no bones is empty.
///
/// A companion that is missing or damaged costs a warning and what it held: without its textures
/// the result has no images, and a sequence without its file stays in the rest pose.
Result<ModelFile> read_studio_model(Bytes file, const std::string& stem,
                                    const CompanionReader& companion, Warnings& warnings);

}  // namespace leafcast
