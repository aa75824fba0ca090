// The classes that are only on or off, or there or gone.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

/// Takes an entity of any class, and acts only on a light that the compiler gave its own style.
void make_light(EntityDraft& draft);
void make_sprite(EntityDraft& draft);
/// These take a draft that has a brush.
void make_toggled_wall(EntityDraft& draft);
void make_wall(EntityDraft& draft);
void make_target(EntityDraft& draft);
void make_conveyor(EntityDraft& draft);
void make_breakable(EntityDraft& draft);

/// Quake's misc_explobox, whose model is a small BSP file.
void make_explosive_box(EntityDraft& draft);

}  // namespace leafcast
