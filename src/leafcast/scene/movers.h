// The classes of brush entity that move. Each function takes a draft that has a brush.
#pragma once

#include "leafcast/scene/device_draft.h"

namespace leafcast {

void make_door(DeviceDraft& draft);
void make_secret_door(DeviceDraft& draft);
void make_button(DeviceDraft& draft);
void make_platform(DeviceDraft& draft);
void make_fan(DeviceDraft& draft);
void make_pendulum(DeviceDraft& draft);

/// Once every device is made. Half-Life's doors are a team by name, and Quake's by touching.
void team_doors(Scene& scene);

}  // namespace leafcast
