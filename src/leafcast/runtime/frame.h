// A frame lists what is visible, in the orders that back ends need. It holds no pixels and no
// entity state.
#pragma once

#include "leafcast/runtime/draw/light.h"
#include "leafcast/runtime/draw/view.h"
#include "leafcast/runtime/draw/workload.h"
#include "leafcast/runtime/land/daylight.h"
#include "leafcast/runtime/land/land_frame.h"
#include "leafcast/runtime/models/cel.h"

namespace leafcast {

/// The surfaces of one model that share a DrawState: a texture chain.
struct Batch {
    DrawState draw_state;
    uint32_t brush;  ///< an index in Frame::brushes
    float scroll;    ///< the offset to add to the texture's u
    Range surfaces;  ///< in Frame::chains
};

/// A surface of the level, and the index of its batch in Frame::batches.
struct VisibleSurface {
    uint32_t surface;
    uint32_t batch;
};

/// The plane, texture mapping and draw state of a polygon, in world space.
struct Facet {
    Plane plane;
    Projection texture;
    /// Maps to the luxels of `surface`, if the draw state is lit. If it is shaded, u gives the
    /// shade.
    Projection light;
    uint32_t surface;
    uint32_t owner;  ///< the index of its brush, or the number of brushes plus its actor's index
    DrawState draw_state;
    /// Set for a model's triangle or a particle, whose plane the translucent sort does not split
    /// by.
    bool is_of_model = false;
};

/// A vertex of a model, posed and lit.
struct MeshPoint {
    vec3 position;  ///< in the world
    float shade;
    vec2 place;  ///< skin coordinates in texels, if Mesh::placed_by_points
    Rgba color;  ///< used if DrawState::colored
};

/// The triangles of a model that share one skin. They are not culled: a back end must drop those
/// that face away.
struct Mesh {
    DrawState draw_state;
    uint32_t model;
    uint32_t corners_at;  ///< a byte offset in Level::model_blocks
    uint32_t corner_count;
    Range points;      ///< in Frame::mesh_points; the meshes of one body part share them
    vec2 texel;        ///< the size of a texel, as a share of the texture
    float to_centre;   ///< the offset to add to a corner's texel coordinates
    float even_shade;  ///< the shade of every point; below 0, each point has its own
    /// Skin coordinates come from the points and not the corners, as for chrome and glTF.
    bool placed_by_points;
    /// Set if the mesh is cel shaded. Its points' shades are then cosines, as
    /// for_each_cel_triangle() takes them.
    std::optional<CelTones> tones{};

    /// Three corners for each triangle, clockwise from the front.
    [[nodiscard]] std::span<const MeshCorner> corners(const Level& level) const {
        return {reinterpret_cast<const MeshCorner*>(level.model_blocks.data() + corners_at),
                corner_count};
    }

    [[nodiscard]] vec2 uv_of(const MeshCorner& corner, const MeshPoint& point) const {
        return (placed_by_points ? point.place : vec2(corner.s, corner.t) + to_centre) * texel;
    }
};

/// Finds a triangle's plane, and the linear functions that interpolate values over it.
class TriangleFit {
public:
    [[gnu::always_inline]] explicit TriangleFit(const Triangle& triangle)
        : triangle_(triangle),
          to_b_(triangle[1].position - triangle[0].position),
          to_c_(triangle[2].position - triangle[0].position),
          normal_(cross(to_b_, to_c_)),
          square_(dot(normal_, normal_)) {}

    /// False for a degenerate triangle, whose area is only rounding. The other members need this to
    /// be true.
    [[nodiscard]] bool has_area() const {
        return square_ > 1e-12F + 1e-10F * dot(to_b_, to_b_) * dot(to_c_, to_c_);
    }

    [[nodiscard]] Plane plane() const {
        const vec3 unit = normal_ * std::sqrt(1 / square_);
        return {unit, dot(unit, triangle_[0].position)};
    }

    [[nodiscard, gnu::always_inline]] Projection texture() const {
        const auto& [a, b, c] = triangle_;
        return {axis(a.uv.x, b.uv.x, c.uv.x), axis(a.uv.y, b.uv.y, c.uv.y)};
    }

    /// The linear function of position that has those values at the three corners.
    [[nodiscard, gnu::always_inline]] vec4 axis(float at_a, float at_b, float at_c) const {
        const float scale = 1 / square_;
        const vec3 direction = (at_b - at_a) * (cross(to_c_, normal_) * scale) +
                               (at_c - at_a) * (cross(normal_, to_b_) * scale);
        return {direction, at_a - dot(direction, triangle_[0].position)};
    }

private:
    const Triangle& triangle_;
    vec3 to_b_, to_c_, normal_;
    float square_;
};

inline bool has_area(const Triangle& triangle) {
    return TriangleFit(triangle).has_area();
}

/// The facet whose plane, texture projection and shade agree with all three vertices.
Facet facet_through(const Triangle& triangle, const DrawState& draw_state);

/// A convex polygon made for this frame: a piece of water, a decal, a sprite, or something
/// translucent.
struct Polygon {
    Range points;  ///< in Frame::points
    uint32_t facet;
    /// For a piece of a flat, opaque world face: how many of Frame::surfaces come before it in the
    /// front-to-back order. kNone for all others.
    uint32_t order;
};

/// How a frame's world surfaces are chosen. All but the first leave them in the order of an earlier
/// frame, facing either way: that suits only a back end with a depth buffer that culls back faces.
enum class Culling : uint8_t {
    PvsAndFrustum,
    Pvs,   ///< chosen again when the eye changes leaf
    None,  ///< the whole map, chosen once
};

/// How many of a frame's first surfaces, chains and batches Culling has kept from an earlier frame.
struct Kept {
    /// Changes whenever the kept ones are chosen again. Their draw states may change in any frame.
    uint32_t edition = 0;
    uint32_t surfaces = 0;
    uint32_t batches = 0;
};

/// All that a back end needs to draw one picture. It is valid until its World builds the next.
struct Frame {
    const Level* level = nullptr;
    View view;
    float time = 0;
    Fog fog;
    Daylight daylight{};  ///< meaningful only if there is land
    /// The error allowed in a simplified mesh, in units for each unit of distance from the eye.
    float tolerance = 0;
    float view_distance = 0;  ///< how far the land is drawn; 0 for no limit
    const LookTables* look = nullptr;
    const StyleValues* styles = nullptr;
    std::span<const PointLight> lights;
    std::span<const BrushEntity> brushes;  ///< the first is the world

    /// The level's own opaque and masked surfaces: the world's from front to back, then those of
    /// each brush entity.
    std::span<const VisibleSurface> surfaces;
    /// The same surfaces, batch after batch.
    std::span<const uint32_t> chains;
    std::span<const Batch> batches;
    Kept kept;

    std::span<const Mesh> meshes;  ///< opaque or masked, the nearest model's first
    std::span<const MeshPoint> mesh_points;

    std::span<const LandFrame> lands;  ///< the sky dome is the last

    std::span<const Facet> facets;
    std::span<const vec3> points;
    std::span<const Polygon> solid_polygons;  ///< opaque or masked
    /// Decals, then the rest from back to front, then beams and the overlay. They write no depth.
    std::span<const Polygon> translucent_polygons;

    /// Half-Life's sky box shows wherever no face is drawn, once one of its own faces is in view.
    bool sky_fills_gaps = false;

    /// Faces left out, or left uncut, because a pool was full.
    uint32_t shortfall = 0;
    /// How many of the world's leaves had their surfaces considered.
    uint32_t leaves = 0;

    /// The frame's estimated cost on the console, without the rebuilding of lightmaps, which may
    /// use `spare_cycles`.
    Workload workload;
    uint32_t spare_cycles = UINT32_MAX;
    uint32_t thrift = 0;  ///< as FrameBudget::thrift()

    [[nodiscard]] std::span<const vec3> points_of(const Polygon& polygon) const {
        return points.subspan(polygon.points.first, polygon.points.count);
    }
    /// The colour where no face is seen. An overview's is not black, or dark rooms would be lost.
    [[nodiscard]] Rgba background() const {
        if (view.parallel) return kSlate;
        if (has_sky_dome(*level)) return rgba_of(argb_of(daylight.horizon));
        return fog.present() ? Rgba{fog.color.r, fog.color.g, fog.color.b, 255}
                             : level->settings->rules.background;
    }
    /// Whether a face is fogged as Half-Life fogs lightmapped ones, once in each of three passes.
    /// With f the share that the fog leaves and h = (1 - f) pass_color(), the result is (f texel +
    /// h) (f light + h) (f + 2 h).
    [[nodiscard]] bool fogs_in_passes(const DrawState& draw_state) const {
        return draw_state.lit && !is_translucent(draw_state.blend) &&
               level->settings->game == Game::HalfLife && !has_sky_dome(*level);
    }
    /// Calls `visit(triangle)` for each of a mesh's triangles that faces the eye.
    template <class Visit>
    void for_each_triangle(const Mesh& mesh, Visit visit) const {
        const vec4 source = view.source();
        const std::span<const MeshCorner> corners = mesh.corners(*level);
        for (size_t first = 0; first < corners.size(); first += 3)
            visit_triangle(mesh, &corners[first], source, visit);
    }

    /// The same for one triangle, given by three corners. A cel-shaded one is visited in pieces.
    /// `source` is View::source().
    template <class Visit>
    void visit_triangle(const Mesh& mesh, const MeshCorner* corners, vec4 source,
                        Visit visit) const {
        const auto vertex = [&](size_t i) {
            const MeshPoint& point = mesh_points[mesh.points.first + corners[i].point];
            return MeshVertex{point.position, mesh.uv_of(corners[i], point),
                              mesh.even_shade < 0 ? point.shade : mesh.even_shade,
                              mesh.draw_state.colored ? point.color : kWhite};
        };
        const auto offer = [&](const Triangle& piece) {
            if (has_area(piece)) visit(piece);
        };
        const Triangle triangle{vertex(0), vertex(1), vertex(2)};
        if (!faces(triangle, source)) return;
        mesh.tones ? for_each_cel_triangle(triangle, *mesh.tones, offer) : offer(triangle);
    }

    /// The render amount, from 0 to 255, of an entity at `origin`: with its pulse or flicker, and
    /// for a hologram faded by distance.
    [[nodiscard]] uint8_t amount_of(const Appearance& appearance, uint32_t entity,
                                    vec3 origin) const;
    template <class Shown>
    [[nodiscard]] uint8_t amount_of(const Shown& shown, vec3 origin) const {
        return shown.appearance.blend == Blend::Opaque
                   ? 255
                   : amount_of(shown.appearance, shown.entity, origin);
    }

    /// The facet of one of the level's surfaces, drawn as part of a batch.
    [[nodiscard]] Facet facet_of(uint32_t surface, const Batch& batch) const;
};

}  // namespace leafcast
