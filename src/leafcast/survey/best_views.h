#pragma once

#include <vector>

#include "leafcast/render/renderer.h"
#include "leafcast/runtime/world.h"

namespace leafcast {

/// Returns from one to `count` views that show the most of a map or an open world, the best first.
/// They are chosen among the level's own cameras, its starts and its open places, by what rays meet
/// and by how a small picture looks. They have the field of view of `start`. The renderer must have
/// been made for the world's level, and is left resized.
std::vector<Camera> best_views(World& world, Renderer& renderer, const Camera& start, float aspect,
                               size_t count);

}  // namespace leafcast
