// The parts of a Report.
#pragma once

#include "leafcast/check/report.h"
#include "leafcast/scene/scene.h"

namespace leafcast {

/// The scene was built with its models, sprites and decals. Its first `textures` are the map's own.
std::vector<Need> needs_of(const Scene& scene, size_t textures, GameFiles& files);

std::vector<LooseTarget> loose_targets_of(const Scene& scene);

/// Those that the file alone tells of.
std::vector<LimitUse> limits_of(const Bsp& bsp);
void add_limits_of(const Scene& scene, const std::vector<Need>& needs,
                   std::vector<LimitUse>& limits);

}  // namespace leafcast
