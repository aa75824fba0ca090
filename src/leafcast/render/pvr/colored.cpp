// The Painter's part for meshes with a colour at each point: the land's, and glTF models'.
#include "leafcast/render/pvr/painter.h"

namespace leafcast::pvr {
namespace {

uint32_t point_of(uint16_t corner) {
    return corner;
}
uint32_t point_of(const MeshCorner& corner) {
    return corner.point;
}

/// Makes vertices of points, with a z of 0 for those that are not past the near plane. It leaves
/// their first and last words alone.
[[gnu::noinline]] void project_land(const Projector& projector, std::span<const LandPoint> points,
                                    Vertex* out) {
#ifdef LEAFCAST_SH4_VECTORS
    const LandPoint* point = points.data();
    size_t count = points.size();
    float* end = &out->light.y;
    asm volatile(
        "1: fmov   @%[point]+, fr4\n"
        "   fmov   @%[point]+, fr5\n"
        "   fmov   @%[point]+, fr6\n"
        "   fldi1  fr7\n"
        "   ftrv   xmtrx, fv4\n"
        "   fmov   @%[point]+, fr0\n"
        "   fmov   @%[point]+, fr1\n"
        "   fmov   @%[point]+, fr2\n"
        "   fmov   fr2, @-%[end]\n"
        "   fmov   fr1, @-%[end]\n"
        "   fcmp/gt %[near], fr7\n"
        "   fmul   fr7, fr7\n"
        "   bt/s   2f\n"
        "   fsrra  fr7\n"
        "   fldi0  fr7\n"
        "2: fmov   fr0, @-%[end]\n"
        "   fmul   fr7, fr6\n"
        "   fmul   fr7, fr5\n"
        "   fmov   fr7, @-%[end]\n"
        "   fmov   fr6, @-%[end]\n"
        "   dt     %[count]\n"
        "   fmov   fr5, @-%[end]\n"
        "   bf/s   1b\n"
        "   add    #56, %[end]"
        : [point] "+r"(point), [count] "+r"(count), [end] "+r"(end)
        : [near] "f"(projector.near())
        : "fr0", "fr1", "fr2", "fr4", "fr5", "fr6", "fr7", "t", "memory");
#else
    for (const LandPoint& point : points) {
        const vec3 seen = projector.on_screen(point.position);
        *out = {out->command, seen.x, seen.y, seen.z, point.uv, out->light};
        out++->set_color(point.color);
    }
#endif
}

/// In a mesh of few pixels, a blend from tone to tone passes for an edge, at a tenth of the cost.
bool shows_edges(std::span<const Vertex> points) {
    constexpr float kLeastPixels = 48;
    return std::ranges::any_of(points, [&](const Vertex& point) {
        return point.z == 0 || std::abs(point.x - points[0].x) > kLeastPixels ||
               std::abs(point.y - points[0].y) > kLeastPixels;
    });
}

}  // namespace

/// Draws triangles whose points have been projected into `ready_`. A triangle goes to
/// `slowly(corners)` instead if `is_plain(a, b, c)` does not hold, or if one of its points is not
/// past the near plane.
template <bool kClips, class Index, class IsPlain, class Slowly>
[[gnu::noinline]] void Painter::paint_ready(std::span<const Index> corners, bool two_sided,
                                            IsPlain is_plain, Slowly slowly) {
    // Nearly all are small, and those are costed together afterwards if there is room for them all.
    Stage& stage = stage_;
    const Cost most = Cost::of_a_small_triangle() * static_cast<uint32_t>(corners.size() / 3);
    const Vertex* ready = ready_.data();
    Vertex* out = stage.room();
    float small = stage.is_free(most) ? kTileSide : 0;
    const auto with_care = [&](auto act) __attribute__((always_inline)) {
        stage.add_small_triangles(out);
        act();
        out = stage.room();
        if (!stage.is_free(most)) small = 0;
    };
    for (const Index *corner = corners.data(), *end = corner + corners.size(); corner != end;
         corner += 3) {
        const Vertex& a = ready[point_of(corner[0])];
        const Vertex& b = ready[point_of(corner[1])];
        const Vertex& c = ready[point_of(corner[2])];
        if (kClips && (a.z == 0 || b.z == 0 || c.z == 0)) [[unlikely]] {
            if (a.z != 0 || b.z != 0 || c.z != 0) with_care([&] { slowly(corner); });
            continue;
        }
        const vec2 to_b(b.x - a.x, b.y - a.y);
        const vec2 to_c(c.x - a.x, c.y - a.y);
        if (!(to_b.x * to_c.y > to_c.x * to_b.y) && !two_sided) continue;
        if (!is_plain(a, b, c)) [[unlikely]] {
            with_care([&] { slowly(corner); });
            continue;
        }
        const vec2 size(std::abs(to_b.x) + std::abs(to_c.x), std::abs(to_b.y) + std::abs(to_c.y));
        if (size.x < small && size.y < small) [[likely]] {
            copy_triangle(a, b, c, out);
            out += 3;
        } else if (std::abs(a.x - kWidth / 2.0F) < kWidth / 2.0F + size.x &&
                   std::abs(a.y - kHeight / 2.0F) < kHeight / 2.0F + size.y) {
            copy_triangle(a, b, c, out);
            with_care([&] { add_strip(3, size); });
        }
    }
    stage.add_small_triangles(out);
}

/// Takes the strip that was written to the stage's room, and is no larger on the screen than
/// `size`.
inline void Painter::add_strip(uint32_t count, vec2 size) {
    constexpr float kLarge = 6 * kTileSide;
    const auto across = [](float pixels) {
        return 2 + static_cast<uint32_t>(static_cast<int>(pixels)) / kTileSide;
    };
    const uint32_t tiles = size.x < kLarge && size.y < kLarge
                               ? across(size.x) * across(size.y)
                               : Projector::tiles_of(stage_.room(), count);
    if (tiles > 0) stage_.add(count, tiles);
}

/// Draws a triangle that needs clipping. That carries only two numbers beside `uv`, so they hold
/// barycentric weights, from which each new vertex gets its colour.
[[gnu::noinline]] void Painter::paint_clipped(const Triangle& triangle,
                                              const DrawState& draw_state) {
    const auto& [a, b, c] = triangle;
    loose_[0] = {vec4(a.position, 1), a.uv, {0, 0}};
    loose_[1] = {vec4(b.position, 1), b.uv, {1, 0}};
    loose_[2] = {vec4(c.position, 1), c.uv, {0, 1}};
    Vertex* vertices = stage_.room();
    const auto [count, tiles, is_speck] = projector_.project(loose_.data(), 3, vertices);
    if (tiles == 0 || !stage_.add(count, tiles)) return;
    const auto color_of = [&](const MeshVertex& vertex) {
        const Rgba color =
            rgba_of(shaded(modulated(argb(vertex.color), argb(draw_state.tint)), vertex.shade));
        return widened(color);
    };
    const vec3 first = color_of(a);
    const vec3 to_second = color_of(b) - first;
    const vec3 to_third = color_of(c) - first;
    for (Vertex& vertex : std::span(vertices, count)) {
        const glm::vec<3, uint8_t> color = glm::ivec3(clamp(
            first + to_second * vertex.light.x + to_third * vertex.light.y + 0.5F, 0.0F, 255.0F));
        vertex.set_color(argb({color.r, color.g, color.b, draw_state.amount}));
    }
}

/// Cuts a triangle where its cel tone changes, and draws the pieces. It must be past the near plane
/// and face the eye.
[[gnu::noinline]] void Painter::paint_cel_pieces(const Mesh& mesh, const MeshCorner* corners) {
    const MeshPoint* points = &frame_->mesh_points[mesh.points.first];
    const auto point_at = [&](uint32_t corner) -> const MeshPoint& {
        return points[corners[corner].point];
    };
    const auto vertex_at = [&](uint32_t corner) -> const Vertex& {
        return ready_[corners[corner].point];
    };
    const Argb tint = argb(mesh.draw_state.tint);
    const std::array colors{modulated(argb(point_at(0).color), tint),
                            modulated(argb(point_at(1).color), tint),
                            modulated(argb(point_at(2).color), tint)};
    const auto offset = [&](uint32_t corner) {
        return abs(
            vec2(vertex_at(corner).x - vertex_at(0).x, vertex_at(corner).y - vertex_at(0).y));
    };
    const vec2 size = offset(1) + offset(2);
    for_each_cel_piece(
        {point_at(0).shade, point_at(1).shade, point_at(2).shade},
        [&](uint32_t tone, std::span<const CelCorner> piece) {
            const auto count = static_cast<uint32_t>(piece.size());
            const uint32_t brightness = part_of((*mesh.tones)[tone]);
            Vertex* out = stage_.room();
            for (uint32_t place = 0; place < count; ++place, ++out) {
                const auto [from, to, part] = piece[zigzag(place, count)];
                const Vertex& a = vertex_at(from);
                const Vertex& b = vertex_at(to);
                // On the screen, the farther end counts for more.
                const float along = part * a.z * reciprocal(b.z + part * (a.z - b.z));
                const auto between = [](auto one, auto other, float way) {
                    return one + (other - one) * way;
                };
                out->command = place + 1 < count ? kVertex : kLastVertex;
                out->x = between(a.x, b.x, along);
                out->y = between(a.y, b.y, along);
                out->z = between(a.z, b.z, along);
                out->uv = between(a.uv, b.uv, part);
                out->set_color(dimmed(colors[from] == colors[to]
                                          ? colors[from]
                                          : mixed(colors[from], colors[to], part_of(part)),
                                      brightness));
            }
            add_strip(count, size);
        });
}

[[gnu::noinline]] void Painter::paint_colored_mesh(const Mesh& mesh) {
    // The glTF reader cuts its shapes to fit, so only a tampered level has a larger one.
    if (mesh.points.count > ready_.size()) return;
    stage_.use(draw_for(mesh.draw_state, true));
    // With a local copy, the compiler knows that writing a vertex cannot change it.
    const Projector projector = projector_;
    const Argb tint = argb(mesh.draw_state.tint);
    Argb color = 0;
    Argb tinted = 0;
    Vertex* out = ready_.data();
    for (const MeshPoint& point :
         frame_->mesh_points.subspan(mesh.points.first, mesh.points.count)) {
        // Neighbours are of one colour, as a rule.
        if (const Argb own = argb(point.color); own != color)
            tinted = modulated(color = own, tint) | 0xff000000U;
        const float shade = mesh.tones            ? (*mesh.tones)[cel_tone_of(point.shade)]
                            : mesh.even_shade < 0 ? point.shade
                                                  : mesh.even_shade;
        const vec3 seen = projector.on_screen(point.position);
        *out = {kVertex, seen.x, seen.y, seen.z, point.place, {0, mesh.tones ? shade : 0}};
        out++->set_color(shaded(tinted, shade));
    }
    const bool is_cut = mesh.tones && shows_edges(ready_.first(mesh.points.count));
    paint_ready<true>(
        mesh.corners(level_), false,
        [is_cut](const Vertex& a, const Vertex& b, const Vertex& c) {
            return !is_cut || (a.light.y == b.light.y && a.light.y == c.light.y);
        },
        [&](const MeshCorner* corners) __attribute__((noinline)) {
            if (std::all_of(corners, corners + 3,
                            [&](const MeshCorner& corner) { return ready_[corner.point].z != 0; }))
                return paint_cel_pieces(mesh, corners);
            frame_->visit_triangle(
                mesh, corners, frame_->view.source(),
                [&](const Triangle& triangle) { paint_clipped(triangle, mesh.draw_state); });
        });
}

void Painter::paint_land(const LandFrame& land, std::span<const LandMesh> meshes) {
    const std::optional<uint32_t> textures = textures_[land.slot];
    if (!textures) return;
    const DrawState* last = nullptr;
    for (const LandMesh& mesh : meshes) {
        if (!last || *last != mesh.draw_state)
            stage_.use(draw_for(mesh.draw_state, true, *land.level, *textures),
                       mesh.draw_state.is_clear);
        last = &mesh.draw_state;
        project_land(projector_, land.points.subspan(mesh.points.first, mesh.points.count),
                     ready_.data());
        if (mesh.draw_state.amount < 255) {
            for (Vertex& vertex : ready_.first(mesh.points.count))
                vertex.set_color(std::bit_cast<Argb>(vertex.light.x) &
                                 argb({255, 255, 255, mesh.draw_state.amount}));
        }
        const auto corners = land.corners.subspan(mesh.corners.first, mesh.corners.count);
        const auto always = [](const auto&...) { return true; };
        const auto slowly = [&](const uint16_t* corner) __attribute__((noinline)) {
            const LandPoint* points = &land.points[mesh.points.first];
            if (projector_.is_beside({points[corner[0]].position, points[corner[1]].position,
                                      points[corner[2]].position}))
                return;
            const Triangle triangle = land.triangle_at(mesh, corner);
            if (mesh.two_sided || faces(triangle, frame_->view.source()))
                paint_clipped(triangle, mesh.draw_state);
        };
        mesh.clips ? paint_ready<true>(corners, mesh.two_sided, always, slowly)
                   : paint_ready<false>(corners, mesh.two_sided, always, slowly);
    }
}

}  // namespace leafcast::pvr
