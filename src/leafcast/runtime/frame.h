// What is visible, in the orders that back ends need. It holds no pixels and no device state.
#pragma once

#include "leafcast/runtime/level.h"
#include "leafcast/runtime/light.h"
#include "leafcast/runtime/view.h"

namespace leafcast {

/// Everything that makes two faces need separate draws.
struct Paint {
    uint32_t texture = kNone;  ///< kNone for the sky, and for Blend::Tint
    Rgba tint = kWhite;
    Blend blend = Blend::Opaque;
    uint8_t amount = 255;
    bool lit = false;
    /// 0 for the world. Of faces in one plane the higher slot must show: a back end draws each
    /// slot a hair nearer than the one below.
    uint8_t depth_slot = 0;

    [[nodiscard]] bool is_sky() const { return texture == kNone && blend == Blend::Opaque; }
    friend bool operator==(const Paint&, const Paint&) = default;
};

/// The surfaces of one model that share a Paint: a texture chain.
struct Batch {
    Paint paint;
    uint32_t brush;  ///< in Frame::brushes
    float scroll;    ///< to add to u
    Range surfaces;  ///< in Frame::chains
};

struct VisibleSurface {
    uint32_t surface;
    uint32_t batch;
};

/// How a flat piece of something is painted, in world space.
struct Facet {
    Plane plane;
    Projection texture;
    Projection light;  ///< to the luxels of `surface`, if the paint is lit
    uint32_t surface;
    uint32_t brush;
    Paint paint;
};

/// A convex polygon made for this frame: a piece of water, or of a translucent face.
struct Polygon {
    Range points;  ///< in Frame::points
    uint32_t facet;
    /// For a piece of a flat, opaque world face: how many of Frame::surfaces come before it in
    /// the front-to-back order. kNone for all others.
    uint32_t order;
};

/// Valid until its World builds the next.
struct Frame {
    const Level* level = nullptr;
    View view;
    float time = 0;
    Fog fog;
    const StyleValues* styles = nullptr;
    std::span<const Brush> brushes;  ///< the first is the world

    /// The level's own opaque and masked surfaces: the world's from front to back, then those of
    /// each brush entity.
    std::span<const VisibleSurface> surfaces;
    /// The same surfaces, batch after batch.
    std::span<const uint32_t> chains;
    std::span<const Batch> batches;

    std::span<const Facet> facets;
    std::span<const vec3> points;
    std::span<const Polygon> solid_polygons;        ///< opaque or masked
    std::span<const Polygon> translucent_polygons;  ///< from back to front; they write no depth

    /// Faces left out, or left uncut, because a pool was full.
    uint32_t shortfall = 0;

    [[nodiscard]] std::span<const vec3> points_of(const Polygon& polygon) const {
        return points.subspan(polygon.points.first, polygon.points.count);
    }
    /// The colour where no face is seen. An overview's is not black, or dark rooms would be lost.
    [[nodiscard]] Rgba background() const {
        if (view.parallel) return {58, 68, 84, 255};
        return fog.present() ? Rgba{fog.color.r, fog.color.g, fog.color.b, 255} : kBlack;
    }
    /// For one of the level's surfaces, drawn as part of a batch.
    [[nodiscard]] Facet facet_of(uint32_t surface, const Batch& batch) const;
};

}  // namespace leafcast
