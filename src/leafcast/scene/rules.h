#pragma once

#include "leafcast/base/kinds.h"
#include "leafcast/formats/entities.h"

namespace leafcast {

/// Half-Life's are those of Xash3D's GL renderer, and Quake's those of QuakeSpasm.
Rules rules_for(Game game, const Entity& worldspawn);

}  // namespace leafcast
