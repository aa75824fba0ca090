// Projects and clips a polygon's corners, to make a triangle strip on the screen.
#pragma once

#include "leafcast/render/pvr/stage.h"

namespace leafcast::pvr {

/// Which of a convex polygon's corners comes at each place of its strip: 0, 1, the last, 2...
constexpr uint32_t zigzag(uint32_t place, uint32_t corners) {
    return place % 2 == 1 ? (place + 1) / 2 : place == 0 ? 0 : corners - place / 2;
}

/// Describes a strip that has been written to Stage::room().
struct Projected {
    uint32_t count = 0;     ///< its vertices
    uint32_t tiles = 0;     ///< at least as many as it touches; 0 if none of it shows
    bool is_speck = false;  ///< see Projector::set_speck_size()
};

/// Holds the view's matrix, which on the SH-4 is the one in the vector unit.
class Projector {
public:
    /// How many pixels a vertex may be from the screen's corner. The chip clips to the screen, but
    /// its planes lose precision with their corners' distance.
    static constexpr float kGuardBand = 8192;

    /// Sets the matrix for points in a model's space, until the next call. `nearer` multiplies
    /// their 1/w, and does not move them on the screen.
    void aim(const View& view, const Transform& model, float nearer = 1);

    /// A strip whose bounding sphere is fewer pixels across than this is a speck, which may be lit
    /// by one colour and not by its lightmap.
    void set_speck_size(float size) { speck_radius_ = size / 2; }

    /// Returns a point's x and y in pixels, and its 1/w; or zeros if it is not past the near plane.
    [[nodiscard, gnu::always_inline]] vec3 on_screen(vec3 point) const {
        const vec4 seen = matrix_.apply(vec4(point, 1));
        if (!(seen.w > near_)) [[unlikely]]
            return vec3(0);
        const float z = reciprocal(seen.w);
        return {seen.y * z, seen.z * z, z};
    }

    [[nodiscard]] float near() const { return near_; }

    /// Whether the whole triangle is beyond one edge of the screen, wherever the near plane is.
    [[nodiscard]] bool is_beside(const TrianglePoints& corners) const {
        unsigned shared = 15;
        for (const vec3& corner : corners) {
            const vec4 seen = matrix_.apply(vec4(corner, 1));
            shared &= (seen.y < 0 ? 1U : 0) | (seen.y > kWidth * seen.w ? 2U : 0) |
                      (seen.z < 0 ? 4U : 0) | (seen.z > kHeight * seen.w ? 8U : 0);
        }
        return shared != 0;
    }

    /// Projects and clips three corners or more, which are in the order of their strip. `out` needs
    /// room for Stage::kMostCorners vertices.
    Projected project(const Corner* strip, uint32_t count, Vertex* out) const;

    /// Does the same, but uses a bounding sphere to be faster for the many strips that are small on
    /// the screen. It calls `take(strip)` unless nothing shows.
    template <class Take>
    [[gnu::always_inline]] void project(const Corner* strip, uint32_t count, const Sphere& sphere,
                                        Vertex* out, Take take) const {
        const vec4 seen = matrix_.apply(vec4(sphere.centre, 1));
        // Like x and y, this is pixels times w.
        const float reach = sphere.radius * steepest_;
        const float tile = kTileSide * seen.w;
        if (reach < 1.5F * tile && seen.w - sphere.radius > near_) [[likely]] {
            if (seen.y < -reach || seen.z < -reach || seen.y - reach > kTileColumns * tile ||
                seen.z - reach > kTileRows * tile)
                return;
            project_strip(matrix_, strip, count, out);
            return take(Projected{count,
                                  reach + reach < tile ? 2U * 2
                                  : reach < tile       ? 3U * 3
                                                       : 4U * 4,
                                  reach < speck_radius_ * seen.w});
        }
        const vec2 middle = vec2(kWidth, kHeight) * (0.5F * seen.w);
        if (std::abs(seen.y - middle.x) > middle.x + reach ||
            std::abs(seen.z - middle.y) > middle.y + reach)
            return;
        const Projected large = seen.w - sphere.radius > near_ ? project_in_front(strip, count, out)
                                                               : project(strip, count, out);
        if (large.tiles > 0) take(large);
    }

    /// How many of the screen's tiles the strip's bounding box covers.
    static uint32_t tiles_of(const Vertex* strip, uint32_t count);

private:
    Projected project_in_front(const Corner* strip, uint32_t count, Vertex* out) const;
    /// Projects a strip that crosses the near plane, or reaches past kGuardBand.
    Projected clip(const Corner* strip, uint32_t corners, Vertex* out) const;

    LoadedMatrix matrix_;
    float near_ = View::kNear;
    float speck_radius_ = 0;
    float steepest_ = 1;  ///< the most pixels on the screen that a unit spans at a w of 1
};

}  // namespace leafcast::pvr
