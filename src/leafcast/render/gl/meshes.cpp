#include "leafcast/render/gl/meshes.h"

#include <algorithm>

namespace leafcast::gl {
namespace {

/// Fills a buffer through a binding that is no part of a vertex array's state, and that WebGL
/// allows for indices too.
template <class T>
void upload(GLuint buffer, const std::vector<T>& data, GLenum usage) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(data.size() * sizeof(T)),
                 data.data(), usage);
}

/// GL takes an offset into a buffer as a pointer.
const void* at_byte(size_t offset) {
    return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

/// Opaque first, so that the depth test spares the rest their shading.
int rank_of(const Draw& draw) {
    return draw.draw_state.is_sky() ? 1 : draw.draw_state.blend == Blend::Masked ? 2 : 0;
}

}  // namespace

Meshes::Meshes(const Level& level, const LightAtlas& atlas) : atlas_(atlas) {
    GLuint level_vertices = 0;
    for (GLuint* buffer : {&level_vertices, &frame_vertices_, &frame_indices_, &kept_indices_})
        glGenBuffers(1, buffer);
    layouts_ = {make_layout(level_vertices, frame_indices_),
                make_layout(level_vertices, kept_indices_),
                make_layout(frame_vertices_, frame_indices_)};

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
    upload(level_vertices, vertices, GL_STATIC_DRAW);
}

GLuint Meshes::make_layout(GLuint vertices, GLuint indices) {
    GLuint layout = 0;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          at_byte(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          at_byte(offsetof(Vertex, texture)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          at_byte(offsetof(Vertex, color)));
    for (GLuint attribute = 0; attribute < 3; ++attribute) glEnableVertexAttribArray(attribute);
    return layout;
}

/// Adds to the last draw.
void Meshes::add_fan(uint32_t first_vertex, size_t corners) {
    for (uint32_t i = 2; i < corners; ++i) {
        for (const uint32_t corner : {0U, i - 1, i}) indices_.push_back(first_vertex + corner);
        draws_.back().indices.count += 3;
    }
}

void Meshes::add_chain(const Frame& frame, const Batch& batch) {
    draws_.push_back({batch.draw_state,
                      batch.brush,
                      batch.scroll,
                      Draw::Source::Level,
                      {static_cast<uint32_t>(indices_.size()), 0}});
    for (const uint32_t surface :
         frame.chains.subspan(batch.surfaces.first, batch.surfaces.count)) {
        add_fan(frame.level->surfaces[surface].first_corner,
                frame.level->corners_of(surface).size());
    }
}

/// Starts a draw, unless the last will do.
void Meshes::stream_with(const DrawState& draw_state, bool culls, uint32_t slot) {
    const auto next_index = static_cast<uint32_t>(indices_.size());
    if (draws_.empty() || draws_.back().source != Draw::Source::Streamed ||
        draws_.back().draw_state != draw_state || draws_.back().culls != culls ||
        draws_.back().slot != slot || draws_.back().indices.end() != next_index) {
        draws_.push_back({draw_state, 0, 0, Draw::Source::Streamed, {next_index, 0}, culls, slot});
    }
}

void Meshes::add_polygon(const Frame& frame, const Polygon& polygon) {
    const Facet& facet = frame.facets[polygon.facet];
    stream_with(facet.draw_state);
    add_fan(static_cast<uint32_t>(vertices_.size()), polygon.points.count);
    for (const vec3 point : frame.points_of(polygon)) {
        const vec2 light = facet.light.at(point);
        vertices_.push_back({point, facet.texture.at(point),
                             facet.draw_state.lit ? atlas_.place(facet.surface, light) : light});
    }
}

/// Adds a quad of sky across the whole view. It lies beyond the far plane, to which a sky's depth
/// is clamped.
void Meshes::add_far_sky(const View& view) {
    const Transform& eye = view.eye;
    stream_with(DrawState());
    add_fan(static_cast<uint32_t>(vertices_.size()), 4);
    for (const vec2 corner : {vec2(-2, -2), vec2(2, -2), vec2(2, 2), vec2(-2, 2)})
        vertices_.push_back({eye.to_world(vec3(1, corner * view.half_extent) *
                                          (2 * std::max(view.far_distance, 1e4F))),
                             vec2(0), vec2(0)});
}

void Meshes::add_mesh(const Frame& frame, const Mesh& mesh) {
    stream_with(mesh.draw_state);
    frame.for_each_triangle(mesh, [&](const Triangle& triangle) {
        add_fan(static_cast<uint32_t>(vertices_.size()), triangle.size());
        for (const MeshVertex& vertex : triangle)
            vertices_.push_back({vertex.position, vertex.uv, {vertex.shade, 0}, vertex.color});
    });
}

void Meshes::add_land(const LandFrame& land, const LandMesh& mesh) {
    stream_with(mesh.draw_state, !mesh.two_sided, land.slot);
    const auto first = static_cast<uint32_t>(vertices_.size());
    for (const LandPoint& point : land.points.subspan(mesh.points.first, mesh.points.count))
        vertices_.push_back({point.position, point.uv, {1, 0}, rgba_of(point.color)});
    for (const uint16_t corner : land.corners.subspan(mesh.corners.first, mesh.corners.count))
        indices_.push_back(first + corner);
    draws_.back().indices.count += mesh.corners.count;
}

void Meshes::send_indices(GLuint buffer, GLenum usage) {
    upload(buffer, indices_, usage);
    indices_sent_ += indices_.size();
    indices_.clear();
}

/// Starts the draws with those of the kept batches, whose indices are sent only if they are new.
void Meshes::keep(const Frame& frame) {
    const std::span<const Batch> batches = frame.batches.first(frame.kept.batches);
    if (kept_edition_ != frame.kept.edition) {
        kept_edition_ = frame.kept.edition;
        for (const Batch& batch : batches) add_chain(frame, batch);
        send_indices(kept_indices_, GL_STATIC_DRAW);
        kept_ = draws_;
    }
    draws_ = kept_;
    for (size_t i = 0; i < batches.size(); ++i) {
        draws_[i].source = Draw::Source::Kept;
        draws_[i].culls = true;
        draws_[i].draw_state = batches[i].draw_state;
    }
}

std::span<const Draw> Meshes::prepare(const Frame& frame) {
    indices_sent_ = 0;
    vertices_.clear();
    draws_.clear();
    keep(frame);
    for (const Batch& batch : frame.batches.subspan(frame.kept.batches)) add_chain(frame, batch);
    for (const Polygon& polygon : frame.solid_polygons) add_polygon(frame, polygon);
    for (const Mesh& mesh : frame.meshes) add_mesh(frame, mesh);
    for (const LandFrame& land : frame.lands) {
        for (const LandMesh& mesh : land.solid) add_land(land, mesh);
    }
    if (frame.sky_fills_gaps) add_far_sky(frame.view);
    std::ranges::stable_sort(draws_, {}, rank_of);
    for (const LandFrame& land : frame.lands) {
        for (const LandMesh& mesh : land.translucent) add_land(land, mesh);
    }
    for (const Polygon& polygon : frame.translucent_polygons) add_polygon(frame, polygon);

    send_indices(frame_indices_, GL_STREAM_DRAW);
    upload(frame_vertices_, vertices_, GL_STREAM_DRAW);
    return draws_;
}

void Meshes::submit(const Draw& draw, const Draw* last) const {
    if (!last || last->source != draw.source)
        glBindVertexArray(layouts_[static_cast<size_t>(draw.source)]);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(draw.indices.count), GL_UNSIGNED_INT,
                   at_byte(draw.indices.first * sizeof(uint32_t)));
}

}  // namespace leafcast::gl
