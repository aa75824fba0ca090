// The classes that lead from level to level, or outlast one.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_exit(EntityDraft& draft);
void make_landmark(EntityDraft& draft);
void make_transition(EntityDraft& draft);
void make_second_start(EntityDraft& draft);
void make_autosave(EntityDraft& draft);
void make_ending(EntityDraft& draft);
void make_global(EntityDraft& draft);
void make_episode_gate(EntityDraft& draft);
void make_boss_gate(EntityDraft& draft);

}  // namespace leafcast
