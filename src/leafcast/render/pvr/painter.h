#pragma once

#include "leafcast/render/pvr/light_atlas.h"
#include "leafcast/render/pvr/projector.h"
#include "leafcast/render/pvr/strips.h"

namespace leafcast::pvr {

/// The sky's depth, as 1/w, which is far beyond any map. The background lies beyond that.
inline constexpr float kSkyDepth = 1e-6F;
inline constexpr float kBackgroundDepth = kSkyDepth / 8;

/// Projects all that a frame shows onto the Stage, with the chip's state that each part needs.
class Painter {
public:
    Painter(const Level& level, Arena& arena, Stage& stage, LightAtlas& atlas);

    /// Lays out each surface's corners as a triangle strip. `textures` is the address of the
    /// level's texels in texture memory.
    void load(uint32_t textures);

    /// Gives the address of a neighbouring level's texels. Until then its land is not drawn.
    void set_textures(uint32_t slot, uint32_t textures) { textures_[slot] = textures; }

    void paint(const Frame& frame);

    /// For each page of the atlas, the first of the opaque LitStrips that it lights; and after all
    /// those, the same for the masked strips. The two are kept apart because in MAME a masked
    /// strip's light would keep the light of the walls behind it from being drawn.
    [[nodiscard]] std::span<const uint16_t> pages() const { return pages_; }

private:
    /// What is worked out once for a surface.
    struct Pattern {
        Sphere sphere;
        uint32_t first_corner, corners;
    };

    [[nodiscard]] State textured(const State& state, uint32_t texture) const;
    [[nodiscard]] Draw draw_for(const DrawState& draw_state, bool shaded, const Level& level,
                                uint32_t textures) const;
    [[nodiscard]] Draw draw_for(const DrawState& draw_state, bool shaded) const {
        return draw_for(draw_state, shaded, level_, *textures_[0]);
    }
    [[gnu::always_inline]] inline void light(Projected strip, const LightAtlas::Place& place,
                                             bool masked);

    template <bool kPlain>
    void paint_batch(const Batch& batch);
    void paint_polygons(std::span<const Polygon> polygons);
    void paint_polygon(const Polygon& polygon, const Facet& facet, const Draw& draw);
    void shade(std::span<Vertex> strip, const Facet& facet, const Draw& draw);

    // In models.cpp.
    void paint_meshes();
    void project_points(Range run);
    void paint_mesh(const Mesh& mesh);
    void paint_near_triangle(const Mesh& mesh, const MeshCorner* corners);

    // In colored.cpp.
    void paint_colored_mesh(const Mesh& mesh);
    void paint_land(const LandFrame& land, std::span<const LandMesh> meshes);
    template <bool kClips, class Index, class IsPlain, class Slowly>
    void paint_ready(std::span<const Index> corners, bool two_sided, IsPlain is_plain,
                     Slowly slowly);
    [[gnu::always_inline]] inline void add_strip(uint32_t count, vec2 size);
    void paint_cel_pieces(const Mesh& mesh, const MeshCorner* corners);
    void paint_clipped(const Triangle& triangle, const DrawState& draw_state);

    // In sky.cpp.
    void paint_sky();
    void paint_sky_box();
    void paint_clouds(uint32_t layer, const State& state);

    const Level& level_;
    const Frame* frame_ = nullptr;
    Stage& stage_;
    LightAtlas& atlas_;
    Projector projector_;
    Strips strips_;
    std::array<std::optional<uint32_t>, kMostLevels> textures_{};  ///< by LandFrame::slot
    std::span<Corner> corners_;  ///< the level's corners, each surface's in strip order
    std::span<Pattern> patterns_;
    std::span<Corner> loose_;  ///< the corners of the polygon that is being drawn
    std::span<vec4> points_;   ///< the present model's points on the screen, with shades in w
    std::span<Vertex> ready_;  ///< the projected points of the present coloured mesh
    std::span<uint16_t> pages_;
    uint32_t over_all_ = 0;  ///< how many polygons with no depth test this frame has had
};

/// Multiplies two ARGB colours, and keeps the first one's alpha.
inline uint32_t modulated(uint32_t color, uint32_t light) {
    if ((color & 0xffffff) == 0xffffff) return color & (light | 0xff000000U);
    const auto channel = [&](unsigned shift) {
        return ((color >> shift & 255) * ((light >> shift & 255) + 1) >> 8) << shift;
    };
    return (color & 0xff000000U) | channel(16) | channel(8) | channel(0);
}

/// Scales an ARGB colour by `shade`, which is clamped to 1 since a vertex colour cannot brighten.
inline uint32_t shaded(uint32_t color, float shade) {
    return dimmed(color, part_of(shade));
}

}  // namespace leafcast::pvr
