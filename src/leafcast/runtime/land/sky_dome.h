// The sky of an open world: its colours, the sun or the moon, and the stars.
#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/runtime/frame.h"

namespace leafcast {

class SkyDome {
public:
    SkyDome(const Level& level, Arena& arena);

    /// Builds the dome, centred on the eye. What is below the horizon is the frame's background.
    LandFrame paint(const Frame& frame, float radius);

private:
    void add_dome(const Daylight& daylight);
    /// `size` is the tangent of the disc's angular radius.
    void add_disc(vec3 toward, float size, uint32_t corners, vec3 color, float nearness);
    void add_triangle(uint32_t a, uint32_t b, uint32_t c);

    Pool<LandPoint> points_;
    Pool<uint16_t> corners_;
    LandMesh mesh_{};
};

}  // namespace leafcast
