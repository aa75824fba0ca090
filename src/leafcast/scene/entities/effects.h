// The classes that draw beams, or change how other entities are drawn.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_render(EntityDraft& draft);
void make_beam(EntityDraft& draft);
void make_laser(EntityDraft& draft);

/// Once every entity is made: gives each its render keys, if anything reads or changes them.
void add_render_keys(Scene& scene);
/// What `renderfx` needs, if any entity has that.
void prepare_render_effects(Scene& scene, EntityAssets& assets);
/// Likewise. `bare` has a record for each of the map's entities.
void link_beam_ends(Scene& scene, std::span<const GameEntity> bare);

}  // namespace leafcast
