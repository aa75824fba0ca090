#pragma once

#include <vector>

#include "leafcast/runtime/frame.h"

namespace leafcast {

/// Adds washes of colour and lines to a frame, as translucent polygons that any back end can draw.
class Sketch {
public:
    /// Takes up a frame for a picture this many pixels wide.
    void begin(const Frame& frame, uint32_t width);
    /// Puts the frame's own translucent polygons over what has been added so far.
    void add_translucent();
    /// Valid until the next begin().
    const Frame& finish();

    [[nodiscard]] bool faces_eye(const Plane& plane) const;

    /// Points are in the world, and a colour's alpha is how much it covers.
    void wash(std::span<const vec3> points, Facet facet, Rgba color);
    void line(vec3 from, vec3 to, Rgba color, bool through_walls = false);
    void outline(std::span<const vec3> points, Rgba color, bool through_walls = false);
    void box(const Box& box, Rgba color);

private:
    void add(std::span<const vec3> points, const Facet& facet);

    Frame frame_;
    float half_line_ = 0;  ///< in units at distance 1
    std::vector<Facet> facets_;
    std::vector<vec3> points_;
    std::vector<Polygon> polygons_;
};

}  // namespace leafcast
