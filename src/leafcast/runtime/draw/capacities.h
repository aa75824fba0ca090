#pragma once

#include "leafcast/level/level.h"

namespace leafcast {

/// The sizes of a level's frame pools. They are enough for a frame that shows all of the world and
/// every entity at once, even if all of them have turned translucent. The console has less, since
/// it could not draw so much.
Capacities capacities_of(const Level& level);

/// Whether a level has the console's caches of clusters, water and decals. A level of version 2 was
/// fitted to the console's RAM with no room for them.
inline bool has_room_for_caches(const Level& level) {
    return level.is_for_console() && level.settings->stated_capacities.facets == 0;
}

/// Within this many units of the eye, the water of a level that has_finer_water() is cut twice as
/// finely.
inline constexpr float kFinerWaterReach = 640;
inline bool has_finer_water(const Level& level) {
    return level.settings->game == Game::Quake && !level.is_for_console();
}

/// The number of particles in the trail of a burning piece.
inline constexpr uint32_t kTrailPoints = 64;

/// The most particles in one frame. Any more are left out.
uint32_t most_particles_in(const Level& level);

}  // namespace leafcast
