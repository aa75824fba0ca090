// The classes that pass signals on, and those that act on a player who is inside them.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_relay(EntityDraft& draft);
void make_starter(EntityDraft& draft);
void make_counter(EntityDraft& draft);
void make_game_counter(EntityDraft& draft);
void make_counter_set(EntityDraft& draft);
void make_team_set(EntityDraft& draft);
void make_manager(EntityDraft& draft);
void make_retarget(EntityDraft& draft);
/// For a class that we give no meaning.
void make_foreign(EntityDraft& draft);
void make_multi_source(EntityDraft& draft);
/// These take a draft that has a brush.
void make_trigger(EntityDraft& draft);
void make_repeating_trigger(EntityDraft& draft);
void make_secret(EntityDraft& draft);
void make_registered_trigger(EntityDraft& draft);
void make_census(EntityDraft& draft);
void make_teleport(EntityDraft& draft);
void make_push(EntityDraft& draft);

/// The entity that a key of a multi_manager names; empty for a key of its own.
std::string_view managed_name(std::string_view key);

/// Once every entity is made, and sorted by name: gives multisources their inputs, and others their
/// multisources.
void link_multi_sources(Scene& scene, const EntityIndex& index);

}  // namespace leafcast
