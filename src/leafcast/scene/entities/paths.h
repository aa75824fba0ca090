// Trains, and the waypoints that they follow.
#pragma once

#include "leafcast/scene/entities/entity_draft.h"

namespace leafcast {

void make_corner(EntityDraft& draft);
void make_track(EntityDraft& draft);
/// These take a draft that has a brush.
void make_train(EntityDraft& draft);
void make_track_train(EntityDraft& draft);
void make_vehicle(EntityDraft& draft);
void make_gun_target(EntityDraft& draft);
void make_track_change(EntityDraft& draft);
void make_automatic_track_change(EntityDraft& draft);

/// Once every entity is made: links waypoints, and the trains, cameras and track changes on them.
void link_paths(Scene& scene, const EntityIndex& index);

}  // namespace leafcast
