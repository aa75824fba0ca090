// What is visible, in the orders that back ends need. It holds no pixels and no device state.
#pragma once

#include "leafcast/runtime/level.h"
#include "leafcast/runtime/light.h"
#include "leafcast/runtime/view.h"

namespace leafcast {

/// Everything that makes two faces need separate draws.
struct Paint {
    static constexpr uint8_t kTopSlot = 8;    ///< of sprites, above every entity's
    static constexpr uint8_t kOverAll = 255;  ///< as a slot: no depth test

    uint32_t texture = kNone;  ///< kNone for the sky, and for Blend::Tint
    Rgba tint = kWhite;
    Blend blend = Blend::Opaque;
    uint8_t amount = 255;
    bool lit = false;       ///< by a lightmap
    bool shaded = false;    ///< by `tint`, and a shade at each vertex
    uint8_t alpha_cut = 0;  ///< where cuts(), a texel shows above this alpha
    /// 0 for the world. Of faces in one plane the higher slot must show: a back end draws each
    /// slot a hair nearer than the one below.
    uint8_t depth_slot = 0;

    [[nodiscard]] bool is_sky() const { return texture == kNone && blend == Blend::Opaque; }
    [[nodiscard]] bool cuts() const { return blend == Blend::Masked || alpha_cut > 0; }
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
    /// To the luxels of `surface`, if the paint is lit. If it is shaded, u is the shade.
    Projection light;
    uint32_t surface;
    uint32_t owner;  ///< its brush; actors' numbers follow the brushes'
    Paint paint;
    bool is_of_model =
        false;  ///< one of many small triangles, whose planes are not worth cutting by
};

struct MeshVertex {
    vec3 position;  ///< in the world
    vec2 uv;
    float shade;
};

using Triangle = std::array<MeshVertex, 3>;

/// Opaque or masked triangles of models and sprites, all facing the eye.
struct Mesh {
    Paint paint;
    Range triangles;
};

bool has_area(const Triangle& triangle);

/// With the one plane, texture projection and shade that agree with all three vertices.
Facet facet_through(const Triangle& triangle, const Paint& paint);

/// A convex polygon made for this frame: a piece of water, a decal, or something translucent.
struct Polygon {
    Range points;  ///< in Frame::points
    uint32_t facet;
    /// For a piece of a flat, opaque world face: how many of Frame::surfaces come before it in
    /// the front-to-back order. kNone for all others.
    uint32_t order;
};

/// How a frame's world surfaces are chosen. All but the first leave them in the order of an earlier
/// frame, facing either way: that suits only a back end with a depth buffer that culls back faces.
enum class Culling : uint8_t {
    PvsAndFrustum,
    Pvs,   ///< chosen again when the eye changes leaf
    None,  ///< the whole map, chosen once
};

/// The start of a frame's surfaces, chains and batches, when Culling keeps them from frame to
/// frame.
struct Kept {
    uint32_t edition = 0;  ///< changes when they do; their paints change in any frame
    uint32_t surfaces = 0;
    uint32_t batches = 0;
};

/// Valid until its World builds the next.
struct Frame {
    const Level* level = nullptr;
    View view;
    float time = 0;
    Fog fog;
    const LookTables* look = nullptr;
    const StyleValues* styles = nullptr;
    std::span<const PointLight> lights;
    std::span<const Brush> brushes;  ///< the first is the world

    /// The level's own opaque and masked surfaces: the world's from front to back, then those of
    /// each brush entity.
    std::span<const VisibleSurface> surfaces;
    /// The same surfaces, batch after batch.
    std::span<const uint32_t> chains;
    std::span<const Batch> batches;
    Kept kept;

    std::span<const Mesh> meshes;
    std::span<const Triangle> triangles;

    std::span<const Facet> facets;
    std::span<const vec3> points;
    std::span<const Polygon> solid_polygons;        ///< opaque or masked
    std::span<const Polygon> translucent_polygons;  ///< decals, then the rest from back to front,
                                                    ///< then glows; they write no depth

    /// Faces left out, or left uncut, because a pool was full.
    uint32_t shortfall = 0;
    /// Of the world, whose surfaces were tried.
    uint32_t leaves = 0;
    /// Of models: those out of view cost none.
    uint32_t posed_points = 0;

    [[nodiscard]] std::span<const vec3> points_of(const Polygon& polygon) const {
        return points.subspan(polygon.points.first, polygon.points.count);
    }
    /// The colour where no face is seen. An overview's is not black, or dark rooms would be lost.
    [[nodiscard]] Rgba background() const {
        if (view.parallel) return kSlate;
        return fog.present() ? Rgba{fog.color.r, fog.color.g, fog.color.b, 255}
                             : level->settings->rules.background;
    }
    /// For one of the level's surfaces, drawn as part of a batch.
    [[nodiscard]] Facet facet_of(uint32_t surface, const Batch& batch) const;
};

}  // namespace leafcast
