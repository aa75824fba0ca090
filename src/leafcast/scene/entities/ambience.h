#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

/// The behaviour of an ambient_generic.
void make_ambient(EntityDraft& draft);

/// Quake's torches, lamps and `ambient_` classes make a sound, whatever else they do.
void add_quake_ambience(EntityDraft& draft);

void make_cd_track(EntityDraft& draft);

}  // namespace leafcast
