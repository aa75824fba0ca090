#pragma once

#include "leafcast/render/renderer.h"
#include "leafcast/runtime/world.h"

namespace leafcast {

/// Draws every direction from the camera's eye, as an equirectangular picture with the camera's yaw
/// in its middle and a level horizon. The renderer must have been made for the world's level, and
/// is left resized.
Image draw_panorama(World& world, Renderer& renderer, const Camera& camera, uint32_t width,
                    uint32_t height);

}  // namespace leafcast
