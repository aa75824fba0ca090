// The classes that bring other entities into the level.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_maker(EntityDraft& draft);
void make_beverage(EntityDraft& draft);

/// Adds an entity for each thing that one of the map's entities can spawn. The brushes must be in
/// their places.
void add_made_entities(Scene& scene);

/// Once every entity is made: gives the spawned entities to their makers, and hides them.
void link_children(Scene& scene);

}  // namespace leafcast
