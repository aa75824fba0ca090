// An editor's definitions of a game's entity classes. We want only what they look like.
#pragma once

#include <map>

#include "leafcast/formats/entities.h"

namespace leafcast {

/// By class name in lower case: those of `model`, `skin`, `body`, `sequence`, `frame` and `scale`
/// that the class or its bases give a default.
using ClassDefaults = std::map<std::string, Entity>;

/// Adds a file's classes to those that are not there yet. It reads Hammer's and J.A.C.K.'s
/// `studio("path")` and `sprite("path")`, and TrenchBroom's `model(...)`, and passes over what it
/// does not understand.
void read_fgd(std::string_view text, ClassDefaults& classes);

}  // namespace leafcast
