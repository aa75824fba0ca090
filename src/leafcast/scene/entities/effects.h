// The classes that draw beams, or change how other entities are drawn.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_render(EntityDraft& draft);
void make_beam(EntityDraft& draft);
void make_laser(EntityDraft& draft);

/// Once every entity is made: gives each its render keys, if anything reads or changes them.
void add_render_keys(Scene& scene);

}  // namespace leafcast
