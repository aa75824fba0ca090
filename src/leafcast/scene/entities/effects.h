// The classes that draw beams, or change how other entities are drawn.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_render(EntityDraft& draft);
void make_beam(EntityDraft& draft);
void make_laser(EntityDraft& draft);

/// Once every entity is made: gives each its render keys, if anything reads or changes them.
void add_render_keys(Scene& scene);
/// Fills in Scene::edicts and Scene::shell_texture, if any entity's `renderfx` needs them.
void prepare_render_effects(Scene& scene, EntityAssets& assets);
/// Once every entity is made: ties each end of a beam to its entity's brush or actor. `bare` has a
/// record for each of the map's entities.
void link_beam_ends(Scene& scene, std::span<const GameEntity> bare);

}  // namespace leafcast
