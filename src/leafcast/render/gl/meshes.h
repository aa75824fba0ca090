#pragma once

#include "leafcast/render/gl/light_atlas.h"
#include "leafcast/runtime/frame.h"

namespace leafcast::gl {

/// One indexed draw.
struct Draw {
    enum class Source {
        Level,     ///< its own vertices, by this frame's indices
        Kept,      ///< the same, by indices that last from frame to frame
        Streamed,  ///< this frame's polygons
    };

    DrawState draw_state;
    uint32_t brush;  ///< whose placement its vertices take; the world's for a frame's polygons
    float scroll;
    Source source;
    Range indices;
    bool culls = false;  ///< what faces away
    uint32_t slot = 0;   ///< of the level whose texture it names
};

/// The level's vertices, uploaded once, and each frame's indices and polygons.
class Meshes {
public:
    Meshes(const Level& level, const LightAtlas& atlas);

    /// Uploads what the frame needs. The draws come in the order to make them.
    std::span<const Draw> prepare(const Frame& frame);

    /// `last` is the frame's draw before this one, if there is one.
    void submit(const Draw& draw, const Draw* last) const;

    /// By the last prepare().
    [[nodiscard]] size_t indices_sent() const { return indices_sent_; }

private:
    struct Vertex {
        vec3 position;
        vec2 texture;
        vec2 light;  ///< or a shade
        Rgba color = kWhite;
    };

    static GLuint make_layout(GLuint vertices, GLuint indices);
    void send_indices(GLuint buffer, GLenum usage);
    void keep(const Frame& frame);
    void add_fan(uint32_t first_vertex, size_t corners);
    void add_chain(const Frame& frame, const Batch& batch);
    void add_mesh(const Frame& frame, const Mesh& mesh);
    void add_land(const LandFrame& land, const LandMesh& mesh);
    void stream_with(const DrawState& draw_state, bool culls = false, uint32_t slot = 0);
    void add_far_sky(const View& view);
    void add_polygon(const Frame& frame, const Polygon& polygon);

    const LightAtlas& atlas_;
    GLuint frame_indices_ = 0, kept_indices_ = 0, frame_vertices_ = 0;
    std::array<GLuint, 3> layouts_{};  ///< by Draw::Source
    std::vector<Draw> kept_;
    uint32_t kept_edition_ = 0;
    size_t indices_sent_ = 0;
    std::vector<uint32_t> indices_;
    std::vector<Vertex> vertices_;
    std::vector<Draw> draws_;
};

}  // namespace leafcast::gl
