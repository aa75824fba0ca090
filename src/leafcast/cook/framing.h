// For showing a model by itself.
#pragma once

#include "leafcast/runtime/world.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// Seconds until an actor's animation repeats or ends; 0 if it is still.
float duration_of(const Level& level, const Actor& actor);

/// A model by itself that hardly shows from its start, as a one-sided sign does from behind, gets a
/// start on the side from which most of it shows. Its light comes round too.
void start_where_it_shows(Scene& scene);

/// Keeps the camera's angles and moves it so that the actor, all through its animation, just fits
/// a picture `aspect` times as wide as it is high. For a tiny one, it narrows the view too.
Camera framed(Camera camera, const Level& level, const Actor& actor, float aspect);

}  // namespace leafcast
