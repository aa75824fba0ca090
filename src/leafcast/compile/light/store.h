#pragma once

#include "leafcast/compile/light/rays.h"

namespace leafcast::compiler {

/// From sums of light to the numbers that a map holds.
void expose(FaceLight& light, const LightSettings& settings);

/// For exposed light, of the map's own faces.
void copy_light(const LightCopy& copy, const Rays& rays, std::span<const LuxelGrid> luxel_grids,
                std::span<FaceLight> faces);
void store_light(Bsp& bsp, std::span<const LuxelGrid> luxel_grids, std::span<const FaceLight> faces,
                 const Lights& lights, Warnings& warnings);

}  // namespace leafcast::compiler
