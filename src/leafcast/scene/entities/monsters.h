// Monsters, and the scripts and sentences that direct them.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_monster(EntityDraft& draft);
void make_script(EntityDraft& draft);
void make_sentence(EntityDraft& draft);
void make_announcer(EntityDraft& draft);

/// Once every entity is made: lists the monsters that each script and sentence may pick.
void cast_monsters(Scene& scene, EntityNames& names, bool with_sounds);

}  // namespace leafcast
