#pragma once

#include "leafcast/runtime/entities/entity_states.h"

namespace leafcast {

/// One shot of each of an entity's emitters, from a point.
void splash(EntityStates& game, uint32_t index, vec3 point);

/// Takes the piece of an emitter's that has the least time left, and lets it go.
void throw_piece(const EntityStates& game, uint32_t emitter, vec3 shift);

}  // namespace leafcast
