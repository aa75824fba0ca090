// The Painter's part for models: each point is projected once, for all the triangles that share it.
#include "leafcast/render/pvr/painter.h"

namespace leafcast::pvr {
namespace {

bool is_beside_screen(const vec4& a, const vec4& b, const vec4& c) {
    return (a.x < 0 && b.x < 0 && c.x < 0) || (a.x > kWidth && b.x > kWidth && c.x > kWidth) ||
           (a.y < 0 && b.y < 0 && c.y < 0) || (a.y > kHeight && b.y > kHeight && c.y > kHeight);
}

/// Whether a triangle with those two edges is less than `side` across, both ways.
[[gnu::always_inline]] inline bool is_within(vec2 to_b, vec2 to_c, float side) {
    return std::abs(to_b.x) + std::abs(to_c.x) < side && std::abs(to_b.y) + std::abs(to_c.y) < side;
}

/// How far the writing of a mesh has come.
struct Cursor {
    const MeshCorner* corners;
    const Join* join;
    Vertex* out;
    uint32_t strips;  ///< that have been written, and that the stage has not yet taken
};

/// Writes the triangles that face the eye, in strips. It stops at the first that is not `small`, or
/// that has a corner which is not past the near plane.
[[gnu::always_inline]] inline void write_small_strips(const vec4* points, const Mesh& mesh,
                                                      const MeshCorner* end, float small,
                                                      Cursor& at) {
#ifdef LEAFCAST_SH4_VECTORS
// Not the assembler's macros, since the compiler must be able to count the instructions.
// clang-format off
#define LOAD_CORNER(index, point, x, y) \
    "   mov.w  @(6 * " index ", %[corners]), r0\n" \
    "   extu.w r0, " point "\n" \
    "   shll2  " point "\n" \
    "   shll2  " point "\n" \
    "   add    %[points], " point "\n" \
    "   fmov   @" point "+, " x "\n" \
    "   fmov   @" point "+, " y "\n"
// movca.l takes the vertex's line of the cache without reading it from memory.
#define WRITE_VERTEX(index, point, x, y, command) \
    "   mov.w  @(6 * " index " + 4, %[corners]), r0\n" \
    "   add    #60, %[out]\n" \
    "   lds    r0, fpul\n" \
    "   float  fpul, fr6\n" \
    "   mov.w  @(6 * " index " + 2, %[corners]), r0\n" \
    "   movca.l r0, @%[out]\n" \
    "   fmov   @" point "+, fr8\n" \
    "   lds    r0, fpul\n" \
    "   float  fpul, fr7\n" \
    "   fmov   @" point ", fr9\n" \
    "   fadd   %[centre], fr6\n" \
    "   fadd   %[centre], fr7\n" \
    "   fmov   fr9, @-%[out]\n" \
    "   fmul   %[down], fr6\n" \
    "   fmul   %[across], fr7\n" \
    "   fmov   fr6, @-%[out]\n" \
    "   fmov   fr7, @-%[out]\n" \
    "   fmov   fr8, @-%[out]\n" \
    "   fmov   " y ", @-%[out]\n" \
    "   fmov   " x ", @-%[out]\n" \
    "   mov.l  " command ", @-%[out]\n"
#define WRITE_0 WRITE_VERTEX("0", "r1", "fr0", "fr1", "%[more]")
#define WRITE_1 WRITE_VERTEX("1", "r2", "fr2", "fr3", "%[more]")
// It leaves the next join in r0. r4 is 0 unless the last vertex that was written ends the triangle before.
#define TRIANGLE(write_first_two, too_large) \
    LOAD_CORNER("2", "r3", "fr4", "fr5") \
    "   fmov   fr2, fr6\n" \
    "   fsub   fr0, fr6\n" \
    "   fmov   fr5, fr7\n" \
    "   fsub   fr1, fr7\n" \
    "   fmov   fr4, fr8\n" \
    "   fsub   fr0, fr8\n" \
    "   fmov   fr3, fr9\n" \
    "   fsub   fr1, fr9\n" \
    "   fmov   fr6, fr10\n" \
    "   fmul   fr7, fr10\n" \
    "   fmov   fr8, fr11\n" \
    "   fmul   fr9, fr11\n" \
    "   fcmp/gt fr10, fr11\n" \
    "   mov    r4, r0\n" \
    "   bt/s   7f\n" \
    "   mov    #0, r4\n" \
    "   fabs   fr6\n" \
    "   fabs   fr8\n" \
    "   fadd   fr8, fr6\n" \
    "   fabs   fr7\n" \
    "   fabs   fr9\n" \
    "   fadd   fr9, fr7\n" \
    "   fcmp/gt fr6, %[small]\n" \
    "   bf     " too_large "\n" \
    "   fcmp/gt fr7, %[small]\n" \
    "   bf     " too_large "\n" \
    "   tst    r0, r0\n" \
    "   bf     5f\n" \
    "   add    #1, %[strips]\n" \
    write_first_two \
    "5: mov.l  %[more], @%[out]\n" \
    WRITE_VERTEX("2", "r3", "fr4", "fr5", "%[last]") \
    "   add    #-4, r3\n" \
    "   mov    #1, r4\n" \
    "7: mov.b  @%[join]+, r0\n" \
    "   add    #18, %[corners]\n"
    // The three points' addresses are in r1 to r3, and their places in fr0 to fr5. The loop starts
    // in its middle, so that every branch is short.
    static_assert(Join::Odd == Join{1} && Join::Even == Join{2});
    asm volatile(
        "   bra    1f\n"
        // It points to the last vertex that was written.
        "   add    #-32, %[out]\n"
        "3: fmov   fr4, fr0\n"
        "   fmov   fr5, fr1\n"
        TRIANGLE(WRITE_1 WRITE_0, "8f")
        "   cmp/eq #2, r0\n"
        "   bf     1f\n"
        "   mov    r3, r2\n"
        "   fmov   fr4, fr2\n"
        "   bra    2f\n"
        "   fmov   fr5, fr3\n"
        "8: bra    9f\n"
        "   nop\n"
        "1: cmp/eq %[end], %[corners]\n"
        "   bt     8b\n"
        LOAD_CORNER("0", "r1", "fr0", "fr1")
        LOAD_CORNER("1", "r2", "fr2", "fr3")
        "   mov    #0, r4\n"
        "2:\n"
        TRIANGLE(WRITE_0 WRITE_1, "8b")
        "   cmp/eq #1, r0\n"
        "   bf     1b\n"
        "   bra    3b\n"
        "   mov    r3, r1\n"
        "9: add    #32, %[out]"
        : [corners] "+&r"(at.corners), [join] "+&r"(at.join), [out] "+&r"(at.out), [strips] "+&r"(at.strips)
        : [points] "r"(points), [end] "r"(end), [more] "r"(kVertex), [last] "r"(kLastVertex),
          [across] "f"(mesh.texel.x), [down] "f"(mesh.texel.y), [centre] "f"(mesh.to_centre), [small] "f"(small)
        : "r0", "r1", "r2", "r3", "r4", "fr0", "fr1", "fr2", "fr3", "fr4", "fr5", "fr6", "fr7", "fr8",
          "fr9", "fr10", "fr11", "fpul", "t", "memory");
    // clang-format on
#else
    const auto write = [&](size_t index, uint32_t command) {
        const MeshCorner& corner = at.corners[index];
        const vec4& point = points[corner.point];
        *at.out++ = {command, point.x, point.y, point.z, mesh.uv_of(corner, {}), {point.w, 0}};
    };
    for (bool is_odd = false, is_open = false; at.corners != end; at.corners += 3) {
        const vec2 first(points[at.corners[0].point]);
        const vec2 to_b = vec2(points[at.corners[1].point]) - first;
        const vec2 to_c = vec2(points[at.corners[2].point]) - first;
        const bool shows = !(to_c.x * to_b.y > to_b.x * to_c.y);
        if (shows && !is_within(to_b, to_c, small)) return;
        if (shows && !is_open) {
            write(is_odd ? 1 : 0, kVertex);
            write(is_odd ? 0 : 1, kVertex);
            ++at.strips;
        }
        if (shows) {
            at.out[-1].command = kVertex;
            write(2, kLastVertex);
        }
        const bool goes_on = *at.join++ == (is_odd ? Join::Even : Join::Odd);
        is_odd = goes_on && !is_odd;
        is_open = goes_on && shows;
    }
#endif
}

}  // namespace

void Painter::paint_meshes() {
    uint32_t projected = kNone;
    for (const Mesh& mesh : frame_->meshes) {
        if (mesh.corner_count == 0) continue;
        if (mesh.draw_state.colored) {
            paint_colored_mesh(mesh);
            continue;
        }
        if (mesh.points.first != projected) project_points(mesh.points);
        projected = mesh.points.first;
        const bool is_even = mesh.even_shade >= 0;
        Draw draw = draw_for(mesh.draw_state, !is_even);
        if (is_even) {
            draw.color = shaded(draw.color, mesh.even_shade);
        } else {
            draw.state = draw.state.tinted();
        }
        stage_.use(draw);
        paint_mesh(mesh);
    }
}

/// Projects a model's points into `points_`. One that is not past the near plane gets a z of 0, and
/// an x that fails every comparison.
[[gnu::noinline]] void Painter::project_points(Range run) {
    const std::span<const MeshPoint> points = frame_->mesh_points.subspan(run.first, run.count);
    constexpr float kNoNumber = std::numeric_limits<float>::quiet_NaN();
#ifdef LEAFCAST_SH4_VECTORS
    static_assert(sizeof(MeshPoint) == 28);
    if (points.empty()) return;
    const MeshPoint* point = points.data();
    size_t count = points.size();
    vec4* end = points_.data() + 1;
    asm volatile(
        "1: fmov   @%[point]+, fr4\n"
        "   fmov   @%[point]+, fr5\n"
        "   fmov   @%[point]+, fr6\n"
        "   fldi1  fr7\n"
        "   ftrv   xmtrx, fv4\n"
        "   fmov   @%[point], fr0\n"
        "   add    #44, %[point]\n"
        "   pref   @%[point]\n"
        "   add    #-28, %[point]\n"
        "   fmov   fr0, @-%[end]\n"
        "   fcmp/gt %[near], fr7\n"
        "   fmul   fr7, fr7\n"
        "   bt/s   2f\n"
        "   fsrra  fr7\n"
        "   fldi0  fr7\n"
        "   fmov   %[none], fr5\n"
        "2: fmul   fr7, fr6\n"
        "   fmul   fr7, fr5\n"
        "   fmov   fr7, @-%[end]\n"
        "   fmov   fr6, @-%[end]\n"
        "   dt     %[count]\n"
        "   fmov   fr5, @-%[end]\n"
        "   bf/s   1b\n"
        "   add    #32, %[end]"
        : [point] "+r"(point), [count] "+r"(count), [end] "+r"(end)
        : [near] "f"(projector_.near()), [none] "f"(kNoNumber)
        : "fr0", "fr4", "fr5", "fr6", "fr7", "t", "memory");
#else
    std::ranges::transform(points, points_.begin(), [&](const MeshPoint& point) {
        const vec3 seen = projector_.on_screen(point.position);
        return vec4(seen.z == 0 ? kNoNumber : seen.x, seen.y, seen.z, point.shade);
    });
#endif
}

// Its parts share registers, which calls between them would lose.
// NOLINTNEXTLINE(readability-function-cognitive-complexity)
[[gnu::noinline]] void Painter::paint_mesh(const Mesh& mesh) {
    const vec4* points = points_.data();
    const MeshPoint* posed = frame_->mesh_points.data() + mesh.points.first;

    // Nearly all are small, and those are costed together afterwards if there is room for them all.
    const Cost most = Cost::of_a_small_triangle() * (mesh.corner_count / 3);
    Stage& stage = stage_;
    Cursor at{mesh.corners(level_).data(), strips_.joins_of(mesh), stage.room(), 0};
    float small = stage.is_free(most) ? kTileSide : 0;
    const auto with_care = [&](auto act) __attribute__((always_inline)) {
        stage.add_small_strips(at.out, at.strips);
        act();
        at.out = stage.room();
        at.strips = 0;
        if (!stage.is_free(most)) small = 0;
    };
    // Large triangles come in runs, so the quick loop is tried again only after a small one.
    bool was_small = true;
    for (const MeshCorner* end = at.corners + mesh.corner_count; at.corners != end;
         at.corners += 3, ++at.join) {
        if (std::exchange(was_small, false) && !mesh.placed_by_points) {
            write_small_strips(points, mesh, end, small, at);
            if (at.corners == end) break;
        }
        const MeshCorner* corners = at.corners;
        const vec4& a = points[corners[0].point];
        const vec4& b = points[corners[1].point];
        const vec4& c = points[corners[2].point];
        if (a.z == 0 || b.z == 0 || c.z == 0) {
            if (a.z != 0 || b.z != 0 || c.z != 0)
                with_care([&] { paint_near_triangle(mesh, corners); });
            continue;
        }
        const vec2 to_b = vec2(b) - vec2(a);
        const vec2 to_c = vec2(c) - vec2(a);
        if (!(to_b.x * to_c.y > to_c.x * to_b.y)) continue;
        if (is_beside_screen(a, b, c)) continue;
        for (uint32_t i = 0; i < 3; ++i) {
            const vec4& point = points[corners[i].point];
            at.out[i] = {i < 2 ? kVertex : kLastVertex,
                         point.x,
                         point.y,
                         point.z,
                         mesh.uv_of(corners[i], posed[corners[i].point]),
                         {point.w, 0}};
        }
        if (is_within(to_b, to_c, small)) {
            at.out += 3;
            ++at.strips;
            was_small = true;
        } else {
            with_care([&] {
                if (const uint32_t tiles = Projector::tiles_of(at.out, 3); tiles > 0)
                    stage.add(3, tiles);
            });
        }
    }
    stage.add_small_strips(at.out, at.strips);
}

[[gnu::noinline]] void Painter::paint_near_triangle(const Mesh& mesh, const MeshCorner* corners) {
    const MeshPoint* points = &frame_->mesh_points[mesh.points.first];
    if (projector_.is_beside({points[corners[0].point].position, points[corners[1].point].position,
                              points[corners[2].point].position}))
        return;
    const std::span<Corner> triangle = loose_.first(3);
    for (size_t i = 0; i < triangle.size(); ++i) {
        const MeshPoint& point = points[corners[i].point];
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
