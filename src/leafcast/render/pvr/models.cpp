// The Painter's part for models: each point is projected once, for all the triangles that share it.
#include "leafcast/render/pvr/painter.h"

namespace leafcast::pvr {

void Painter::paint_meshes() {
    uint32_t projected = kNone;
    bool all_in_front = false;
    for (const Mesh& mesh : frame_->meshes) {
        if (mesh.corner_count == 0) continue;
        if (mesh.draw_state.colored) {
            paint_colored_mesh(mesh);
            continue;
        }
        if (mesh.points.first != projected) all_in_front = project_points(mesh.points);
        projected = mesh.points.first;
        const bool is_even = mesh.even_shade >= 0;
        Draw draw = draw_for(mesh.draw_state, !is_even);
        if (is_even) {
            draw.color = shaded(draw.color, mesh.even_shade);
        } else {
            draw.state = draw.state.tinted();
        }
        stage_.use(draw);
        all_in_front && !mesh.placed_by_points ? paint_mesh<true>(mesh) : paint_mesh<false>(mesh);
    }
}

/// Returns whether all are past the near plane.
[[gnu::noinline]] bool Painter::project_points(Range run) {
    const Projector projector =
        projector_;  // a copy, which writing a float cannot be feared to change
    const MeshPoint* point = frame_->mesh_points.data() + run.first;
    vec4* out = points_.data();
    bool all_in_front = true;
    for (uint32_t left = run.count; left != 0; --left, ++point, ++out) {
        const vec3 seen = projector.on_screen(point->position);
        if (seen.z == 0) [[unlikely]]
            all_in_front = false;
        *out = {seen, point->shade};
    }
    return all_in_front;
}

/// `kPlain` if it has no chrome and nothing to clip.
template <bool kPlain>
[[gnu::noinline]] void Painter::paint_mesh(const Mesh& mesh) {
    const vec4* points = points_.data();
    const MeshPoint* posed = frame_->mesh_points.data() + mesh.points.first;
    const vec2 texel = mesh.texel;
    const vec2 first_texel = texel * mesh.to_centre;
    const MeshCorner* corners = mesh.corners(level_).data();
    Stage& stage = stage_;
    for (uint32_t left = mesh.corner_count / 3; left != 0; --left, corners += 3) {
        const vec4& a = points[corners[0].point];
        const vec4& b = points[corners[1].point];
        const vec4& c = points[corners[2].point];
        if (!kPlain && (a.z == 0 || b.z == 0 || c.z == 0)) {
            paint_near_triangle(mesh, corners);
            continue;
        }
        const vec2 to_b = vec2(b) - vec2(a);
        const vec2 to_c = vec2(c) - vec2(a);
        if (!(to_b.x * to_c.y > to_c.x * to_b.y)) continue;

        Vertex* out = stage.room();
        const auto put = [&](uint32_t command, const vec4& point, const MeshCorner& corner) {
            out->command = command;
            out->x = point.x;
            out->y = point.y;
            out->z = point.z;
            out->uv = kPlain ? vec2(multiply_add(corner.s, texel.x, first_texel.x),
                                    multiply_add(corner.t, texel.y, first_texel.y))
                             : mesh.uv_of(corner, posed[corner.point]);
            out++->light.x = point.w;
        };
        put(kVertex, a, corners[0]);
        put(kVertex, b, corners[1]);
        put(kLastVertex, c, corners[2]);
        const bool is_small = std::abs(to_b.x) + std::abs(to_c.x) < kTileSide &&
                              std::abs(to_b.y) + std::abs(to_c.y) < kTileSide;
        if (const uint32_t tiles = is_small ? 2 * 2 : Projector::tiles_of(out - 3, 3); tiles > 0)
            stage.add(3, tiles);
    }
}

[[gnu::noinline]] void Painter::paint_near_triangle(const Mesh& mesh, const MeshCorner* corners) {
    const std::span<Corner> triangle = loose_.first(3);
    for (size_t i = 0; i < triangle.size(); ++i) {
        const MeshPoint& point = frame_->mesh_points[mesh.points.first + corners[i].point];
        triangle[i] = {vec4(point.position, 1), mesh.uv_of(corners[i], point), {point.shade, 0}};
    }
    const vec3 hub = triangle[0].position;
    if (!(dot(cross(vec3(triangle[2].position) - hub, vec3(triangle[1].position) - hub),
              frame_->view.eye.origin - hub) > 0))
        return;
    const auto [count, tiles, is_speck] = projector_.project(triangle.data(), 3, stage_.room());
    if (tiles > 0) stage_.add(count, tiles);
}

}  // namespace leafcast::pvr
