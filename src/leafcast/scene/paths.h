// Trains, and the waypoints that they follow.
#pragma once

#include "leafcast/scene/device_draft.h"

namespace leafcast {

void make_corner(DeviceDraft& draft);
void make_track(DeviceDraft& draft);
/// These take a draft that has a brush.
void make_train(DeviceDraft& draft);
void make_track_train(DeviceDraft& draft);

/// Once every device is made.
void link_paths(Scene& scene, const EntityIndex& index);

}  // namespace leafcast
