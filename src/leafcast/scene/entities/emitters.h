// The classes that emit particles and debris.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_sparks(EntityDraft& draft);
void make_bubbles(EntityDraft& draft);
void make_explosion(EntityDraft& draft);
void make_shooter(EntityDraft& draft);
void make_blood(EntityDraft& draft);
void make_gush(EntityDraft& draft);
void make_smoker(EntityDraft& draft);
void make_funnel(EntityDraft& draft);
void make_air_bubbles(EntityDraft& draft);
void make_lava_balls(EntityDraft& draft);

// These give emitters to an entity of another kind.
void add_sparks(EntityDraft& draft);
void add_splash(EntityDraft& draft);
/// A breakable's pieces, and its blast if it has one.
void add_debris(EntityDraft& draft, float blast);

}  // namespace leafcast
