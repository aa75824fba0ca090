#pragma once

#include "leafcast/scene/device_draft.h"

namespace leafcast {

/// Of an ambient_generic.
void make_ambient(DeviceDraft& draft);

/// Quake's torches, lamps and `ambient_` classes make a noise, whatever else they do.
void add_quake_ambience(DeviceDraft& draft);

}  // namespace leafcast
