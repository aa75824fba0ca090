#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// A player's eye at each of the map's starts, the single player's first.
std::vector<Camera> player_starts(const Scene& scene);

/// The first of those. Without a start: in the middle of the roomiest leaf, or, for a
/// map that is only an object, outside it and looking at it.
Camera start_camera(const Scene& scene);

/// Not if there is no start, or if the first of several hangs high in the air: in team games, that
/// one is where observers watch from.
bool starts_on_foot(const Scene& scene);

/// From straight above with +Y up, fitted to a picture `aspect` times as wide as it is high.
/// Roofs are cut away over the storey that has the most starts, items and monsters.
Camera overview_camera(const Scene& scene, float aspect);

}  // namespace leafcast
