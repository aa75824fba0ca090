// What a texture's name means.
#pragma once

#include "leafcast/scene/scene.h"

namespace leafcast {

/// Makes material i for each texture i of the scene.
void build_materials(Scene& scene);

/// For each material, lists the variants among which a face of it picks one: `-0name` to `-9name`.
std::vector<std::vector<uint32_t>> random_tile_sets(const Scene& scene);

/// The variant for the cell of the texture's grid in which a face's lightmap starts. The game fills
/// its table with new random numbers at every start; ours is always the same.
uint32_t pick_random_tile(std::span<const uint32_t> variants, vec2 cell);

}  // namespace leafcast
