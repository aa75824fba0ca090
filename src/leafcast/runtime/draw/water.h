#pragma once

#include "leafcast/runtime/draw/frame_pools.h"

namespace leafcast {

/// The most that a vertex moves, for each unit of BrushEntity::wave_height.
inline constexpr float kHighestWave = 22;

/// At the grid line nearest the middle, on the first axis where that leaves no sliver.
std::optional<Plane> next_water_cut(const Box& bounds, float grid);

/// Cuts a water face along the level's grid, sways the texture and lifts the waves at each vertex,
/// and adds the triangles in view to `out`. `order` is theirs if the water is flat.
void add_water(const Frame& frame, const Frustum& frustum, const Facet& face, uint32_t order,
               FramePools& pools, Pool<Polygon>& out);

}  // namespace leafcast
