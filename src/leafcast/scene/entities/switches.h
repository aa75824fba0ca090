// The classes that are only on or off, or there or gone.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

/// Of any class, if it is a light that the compiler gave a style of its own.
void make_light(EntityDraft& draft);
void make_sprite(EntityDraft& draft);
/// These take a draft that has a brush.
void make_toggled_wall(EntityDraft& draft);
void make_wall(EntityDraft& draft);
void make_target(EntityDraft& draft);
void make_conveyor(EntityDraft& draft);
void make_breakable(EntityDraft& draft);

/// Quake's, which has a map for its model.
void make_explosive_box(EntityDraft& draft);

}  // namespace leafcast
