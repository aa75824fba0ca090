#pragma once

#include "leafcast/formats/entities.h"
#include "leafcast/level/kinds.h"

namespace leafcast {

/// Half-Life's are those of Xash3D's GL renderer, and Quake's those of QuakeSpasm.
Rules rules_for(Game game, const Entity& worldspawn);

}  // namespace leafcast
