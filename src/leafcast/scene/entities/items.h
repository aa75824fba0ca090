// The classes that change a player's health, what they carry, or how they move.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_item(EntityDraft& draft);
void make_rune(EntityDraft& draft);
void make_air_tank(EntityDraft& draft);
void make_health_charger(EntityDraft& draft);
void make_armor_charger(EntityDraft& draft);
void make_hurt(EntityDraft& draft);
void make_player_hurt(EntityDraft& draft);
void make_gravity(EntityDraft& draft);
void make_friction(EntityDraft& draft);

}  // namespace leafcast
