#pragma once

#include <vector>

#include "leafcast/runtime/frame.h"

namespace leafcast {

/// Adds washes of colour and lines to a frame, as translucent polygons that any back end can draw.
class Sketch {
public:
    /// Starts from a copy of `frame`, for a picture `width` pixels wide. The frame's own
    /// translucent polygons are left out unless add_translucent() is called.
    void begin(const Frame& frame, uint32_t width);
    /// Puts the frame's own translucent polygons over what has been added so far.
    void add_translucent();
    /// Returns the frame with all that was added. It is valid until the next begin().
    const Frame& finish();

    /// Whether the eye sees the front of a plane.
    [[nodiscard]] bool faces_eye(const Plane& plane) const;

    /// Covers a polygon with a colour, whose alpha is its opacity. Points are in the world. If
    /// `facet` is lit, its lightmap shades the colour.
    void wash(std::span<const vec3> points, Facet facet, Rgba color);
    /// Draws a line about a pixel wide. With `through_walls`, nothing hides it.
    void line(vec3 from, vec3 to, Rgba color, bool through_walls = false);
    /// Draws the edges of a polygon.
    void outline(std::span<const vec3> points, Rgba color, bool through_walls = false);
    /// Draws the edges of a box.
    void box(const Box& box, Rgba color);

private:
    void add(std::span<const vec3> points, const Facet& facet);

    Frame frame_;
    float half_line_ = 0;  ///< half of a line's width, in units at a distance of 1
    std::vector<Facet> facets_;
    std::vector<vec3> points_;
    std::vector<Polygon> polygons_;
};

}  // namespace leafcast
