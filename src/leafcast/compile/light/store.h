#pragma once

#include "leafcast/compile/light/rays.h"

namespace leafcast::compiler {

/// Converts sums of light to the values that a map stores, by the settings' scale, gamma and limit.
void expose(FaceLight& light, const LightSettings& settings);

// These are for exposed light.
void drop_faint_styles(FaceLight& light, const Lights& lights);
void copy_light(const LightCopy& copy, const Rays& rays, std::span<const LuxelGrid> luxel_grids,
                std::span<FaceLight> faces);
void store_light(Bsp& bsp, std::span<const LuxelGrid> luxel_grids, std::span<const FaceLight> faces,
                 const Lights& lights, Warnings& warnings);

}  // namespace leafcast::compiler
