#pragma once

#include "leafcast/render/gl/light_atlas.h"
#include "leafcast/runtime/frame.h"

namespace leafcast::gl {

/// One indexed draw.
struct Draw {
    Paint paint;
    uint32_t brush;  ///< whose placement its vertices take; the world's for a frame's polygons
    float scroll;
    bool streamed;  ///< of the frame's polygons, not of the level's own vertices
    Range indices;
};

/// The level's vertices, uploaded once, and each frame's indices and polygons.
class Meshes {
public:
    Meshes(const Level& level, const LightAtlas& atlas);

    /// Uploads what the frame needs. The draws come in the order to make them.
    std::span<const Draw> prepare(const Frame& frame);

    void submit(const Draw& draw) const;

private:
    struct Vertex {
        vec3 position;
        vec2 texture;
        vec2 light;  ///< or a shade
    };

    struct Buffers {
        GLuint layout = 0;
        GLuint vertices = 0;
    };

    [[nodiscard]] Buffers make_buffers() const;
    void add_fan(uint32_t first_vertex, size_t corners);
    void add_chain(const Frame& frame, const Batch& batch);
    void add_mesh(const Frame& frame, const Mesh& mesh);
    void stream_with(const Paint& paint);
    void add_polygon(const Frame& frame, const Polygon& polygon);

    const LightAtlas& atlas_;
    GLuint index_buffer_ = 0;
    Buffers fixed_, streamed_;
    std::vector<uint32_t> indices_;
    std::vector<Vertex> vertices_;
    std::vector<Draw> draws_;
};

}  // namespace leafcast::gl
