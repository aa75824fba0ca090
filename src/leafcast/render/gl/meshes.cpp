#include "leafcast/render/gl/meshes.h"

#include <algorithm>

namespace leafcast::gl {
namespace {

template <class T>
void upload(GLenum target, GLuint buffer, const std::vector<T>& data, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(data.size() * sizeof(T)), data.data(), usage);
}

/// GL takes an offset into a buffer as a pointer.
const void* at_byte(size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

/// Opaque first, so that the depth test spares the rest their shading.
int rank_of(const Draw& draw) {
    return draw.paint.is_sky() ? 1 : draw.paint.blend == Blend::Masked ? 2 : 0;
}

}  // namespace

Meshes::Meshes(const Level& level, const LightAtlas& atlas) : atlas_(atlas) {
    glGenBuffers(1, &index_buffer_);
    fixed_ = make_buffers();
    streamed_ = make_buffers();

    std::vector<Vertex> vertices;
    vertices.reserve(level.corners.size());
    for (uint32_t i = 0; i < level.surface_count(); ++i) {
        const Projection& texture = level.mappings[level.surfaces[i].mapping].texture;
        const Projection light = level.light_projection(level.surfaces[i]);
        for (const uint32_t corner : level.corners_of(i)) {
            const vec3 point = level.vertices[corner];
            vertices.push_back({point, texture.at(point), atlas.place(i, light.at(point))});
        }
    }
    upload(GL_ARRAY_BUFFER, fixed_.vertices, vertices, GL_STATIC_DRAW);
}

Meshes::Buffers Meshes::make_buffers() const {
    Buffers mesh;
    glGenVertexArrays(1, &mesh.layout);
    glGenBuffers(1, &mesh.vertices);
    glBindVertexArray(mesh.layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer_);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          at_byte(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          at_byte(offsetof(Vertex, texture)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    return mesh;
}

/// Adds to the last draw.
void Meshes::add_fan(uint32_t first_vertex, size_t corners) {
    for (uint32_t i = 2; i < corners; ++i) {
        indices_.insert(indices_.end(), {first_vertex, first_vertex + i - 1, first_vertex + i});
        draws_.back().indices.count += 3;
    }
}

void Meshes::add_chain(const Frame& frame, const Batch& batch) {
    draws_.push_back({batch.paint,
                      batch.brush,
                      batch.scroll,
                      false,
                      {static_cast<uint32_t>(indices_.size()), 0}});
    for (const uint32_t surface :
         frame.chains.subspan(batch.surfaces.first, batch.surfaces.count)) {
        add_fan(frame.level->surfaces[surface].first_corner,
                frame.level->corners_of(surface).size());
    }
}

/// Starts a draw, unless the last will do.
void Meshes::stream_with(const Paint& paint) {
    const auto next_index = static_cast<uint32_t>(indices_.size());
    if (draws_.empty() || !draws_.back().streamed || draws_.back().paint != paint ||
        draws_.back().indices.end() != next_index) {
        draws_.push_back({paint, 0, 0, true, {next_index, 0}});
    }
}

void Meshes::add_polygon(const Frame& frame, const Polygon& polygon) {
    const Facet& facet = frame.facets[polygon.facet];
    stream_with(facet.paint);
    add_fan(static_cast<uint32_t>(vertices_.size()), polygon.points.count);
    for (const vec3 point : frame.points_of(polygon)) {
        const vec2 light = facet.light.at(point);
        vertices_.push_back({point, facet.texture.at(point),
                             facet.paint.lit ? atlas_.place(facet.surface, light) : light});
    }
}

void Meshes::add_mesh(const Frame& frame, const Mesh& mesh) {
    stream_with(mesh.paint);
    for (const Triangle& triangle :
         frame.triangles.subspan(mesh.triangles.first, mesh.triangles.count)) {
        add_fan(static_cast<uint32_t>(vertices_.size()), triangle.size());
        for (const MeshVertex& vertex : triangle)
            vertices_.push_back({vertex.position, vertex.uv, {vertex.shade, 0}});
    }
}

std::span<const Draw> Meshes::prepare(const Frame& frame) {
    indices_.clear();
    vertices_.clear();
    draws_.clear();
    for (const Batch& batch : frame.batches) add_chain(frame, batch);
    for (const Polygon& polygon : frame.solid_polygons) add_polygon(frame, polygon);
    for (const Mesh& mesh : frame.meshes) add_mesh(frame, mesh);
    std::ranges::stable_sort(draws_, {}, rank_of);
    for (const Polygon& polygon : frame.translucent_polygons) add_polygon(frame, polygon);

    upload(GL_ELEMENT_ARRAY_BUFFER, index_buffer_, indices_, GL_STREAM_DRAW);
    upload(GL_ARRAY_BUFFER, streamed_.vertices, vertices_, GL_STREAM_DRAW);
    return draws_;
}

void Meshes::submit(const Draw& draw) const {
    glBindVertexArray(draw.streamed ? streamed_.layout : fixed_.layout);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(draw.indices.count), GL_UNSIGNED_INT,
                   at_byte(draw.indices.first * sizeof(uint32_t)));
}

}  // namespace leafcast::gl
