#pragma once

#include "leafcast/files/game_files.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// The endings of a sky box's file names, in the order of SkyKind::Box.
inline constexpr std::array<const char*, 6> kSkySuffixes{"rt", "lf", "bk", "ft", "up", "dn"};

/// The name of the sky box that the map asks for; empty for Quake's own clouds.
std::string sky_name(const Scene& scene);

/// Adds the textures of the sky that the scene's sky faces show, if it has any.
void build_sky(Scene& scene, GameFiles& files, Warnings& warnings);

}  // namespace leafcast
