// The classes of brush entity that move. Each function takes a draft that has a brush.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_door(EntityDraft& draft);
void make_secret_door(EntityDraft& draft);
void make_button(EntityDraft& draft);
void make_platform(EntityDraft& draft);
void make_fan(EntityDraft& draft);
void make_pushable(EntityDraft& draft);
void make_pendulum(EntityDraft& draft);

/// Once every entity is made. Half-Life's doors are a team by name, and Quake's by touching.
void team_doors(Scene& scene);

}  // namespace leafcast
