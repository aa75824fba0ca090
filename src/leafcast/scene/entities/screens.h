// The classes that put something on the player's screen, or in their ears.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_game_text(EntityDraft& draft);
void make_message(EntityDraft& draft);
void make_chapter_title(EntityDraft& draft);
void make_fade(EntityDraft& draft);
void make_reload(EntityDraft& draft);
void make_shake(EntityDraft& draft);
void make_room(EntityDraft& draft);
void make_camera(EntityDraft& draft);

/// Quake prints its `message` as it fires, or while it is a door that will not open.
void add_centre_print(EntityDraft& draft);
void add_centre_print(EntityDraft& draft, std::string_view words);

}  // namespace leafcast
