#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Turns a scene's scenery into its land, and gives its glTF models their simpler shapes. The same
/// scene gives the same bytes at any count of threads. It refuse()s. See SceneOptions::bake_land.
void bake_land(Scene& scene);

}  // namespace leafcast
