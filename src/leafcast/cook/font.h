#pragma once

#include "leafcast/level/level.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// White letters with a dark outline, laid out as Font says. It fills in the font's advances.
SceneTexture draw_font(Font& font);

}  // namespace leafcast
