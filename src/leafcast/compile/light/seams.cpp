#include "leafcast/compile/light/seams.h"

#include "leafcast/base/disjoint_sets.h"

namespace leafcast::compiler {
namespace {

constexpr float kFlat = 0.99999F;

/// The four luxels that a face filters at a point.
struct Tap {
    std::array<vec4*, 4> luxels{};
    vec4 weights{0};
    vec4 pushes{0};  ///< a luxel beyond the face's edge is a guess, and gives way first

    Tap(const LuxelGrid& luxel_grid, Grid<vec4>& light, vec3 point) {
        const vec2 place = clamp(luxel_grid.luxel_at(point) - vec2(luxel_grid.first), vec2(0),
                                 vec2(luxel_grid.size - 1));
        for (int i = 0; i < 4; ++i) {
            const ivec2 luxel = ivec2(place) + ivec2(i % 2, i / 2);
            const vec2 nearness = max(1.0F - abs(place - vec2(luxel)), 0.0F);
            vec4& value = light[min(luxel, luxel_grid.size - 1)];
            luxels[static_cast<size_t>(i)] = &value;
            weights[i] = nearness.x * nearness.y;
            pushes[i] = weights[i] * value.w;
        }
    }

    [[nodiscard]] vec3 read() const {
        return weights.x * *luxels[0] + weights.y * *luxels[1] + weights.z * *luxels[2] +
               weights.w * *luxels[3];
    }

    void push(vec3 force) const {
        for (int i = 0; i < 4; ++i) {
            vec4& value = *luxels[static_cast<size_t>(i)];
            value = max(value + vec4(force, 0) * pushes[i], 0.0F);
        }
    }

    /// How far a push of 1 moves what it reads.
    [[nodiscard]] float give() const { return dot(weights, pushes); }
};

struct Stitch {
    std::array<Tap, 2> taps;
    vec3 tension{0};
};

/// Puts in each luxel's w how freely it gives way.
void mark_freedom(const LuxelGrid& luxel_grid, FaceLight& light) {
    for_each_place(luxel_grid.size, [&](ivec2 luxel) {
        const vec3 spot = luxel_grid.point_at(luxel_grid.first + luxel);
        for (auto& [style, grid] : light) grid[luxel].w = luxel_grid.holds(spot) ? 1 : 4;
    });
}

std::vector<Stitch> stitches_along(const Bsp& bsp, const ThinWalls& thin_walls,
                                   std::span<const Seam> seams,
                                   std::span<const LuxelGrid> luxel_grids,
                                   std::span<FaceLight> lights) {
    std::vector<Stitch> stitches;
    for (const auto& [sides] : seams) {
        const LuxelGrid& a = luxel_grids[sides[0].face];
        const LuxelGrid& b = luxel_grids[sides[1].face];
        const uint32_t first = bsp.faces[sides[0].face].corners.first;
        const vec3 from = a.corners[sides[0].from - first];
        const vec3 to = a.corners[sides[0].to - first];
        const float luxels = std::max(distance(a.luxel_at(from), a.luxel_at(to)),
                                      distance(b.luxel_at(from), b.luxel_at(to)));
        const int count = 1 + static_cast<int>(1.5F * luxels);
        for (auto& [style, grid] : lights[sides[0].face]) {
            const auto other = lights[sides[1].face].find(style);
            for (int i = 0; i < count && other != lights[sides[1].face].end(); ++i) {
                const vec3 point =
                    mix(from, to, (static_cast<float>(i) + 0.5F) / static_cast<float>(count));
                if (thin_walls.hold(point + 0.1F * a.plane.normal, false)) continue;
                stitches.push_back({{Tap(a, grid, point), Tap(b, other->second, point)}});
            }
        }
    }
    return stitches;
}

}  // namespace

std::vector<Seam> seams_of(const Bsp& bsp, std::span<const LuxelGrid> luxel_grids) {
    std::vector<Seam> seams;
    struct Edge {
        Seam::End end;
        uint32_t earlier;  ///< that starts at the same vertex
    };
    std::vector<Edge> edges;
    std::vector<uint32_t> last_from(bsp.vertices.size(), kNone);
    for (uint32_t face = 0; face < luxel_grids.size(); ++face) {
        const LuxelGrid& luxel_grid = luxel_grids[face];
        const auto [first, count] = bsp.faces[face].corners;
        for (uint32_t i = 0; i < count && luxel_grid.is_lit; ++i) {
            const Seam::End edge{face, first + i, first + (i + 1) % count};
            const uint32_t from = bsp.corners[edge.from];
            const uint32_t to = bsp.corners[edge.to];
            for (uint32_t each = last_from[to]; each != kNone; each = edges[each].earlier) {
                const Seam::End& back = edges[each].end;
                const LuxelGrid& other = luxel_grids[back.face];
                const float least = std::max(luxel_grid.smooth_cosine, other.smooth_cosine);
                if (bsp.corners[back.to] == from && other.model == luxel_grid.model &&
                    dot(luxel_grid.plane.normal, other.plane.normal) >= std::min(least, kFlat))
                    seams.push_back({{edge, back}});
            }
            edges.push_back({edge, std::exchange(last_from[from], size_of(edges))});
        }
    }
    return seams;
}

void smooth_normals(const Bsp& bsp, std::span<const Seam> seams, std::span<LuxelGrid> luxel_grids) {
    DisjointSets sharing(bsp.corners.size());  // the corners that share a normal
    for (const auto& [sides] : seams) {
        sharing.join(sides[1].to, sides[0].from);
        sharing.join(sides[1].from, sides[0].to);
    }
    const auto for_each_corner = [&](auto visit) {
        for (size_t face = 0; face < luxel_grids.size(); ++face) {
            const Range corners = bsp.faces[face].corners;
            for (uint32_t i = 0; i < corners.count; ++i)
                visit(luxel_grids[face], sharing.root_of(corners.first + i), i);
        }
    };
    std::vector<vec3> sums(bsp.corners.size(), vec3(0));
    for_each_corner([&](const LuxelGrid& luxel_grid, uint32_t leader, size_t i) {
        const size_t count = luxel_grid.corners.size();
        const vec3 back =
            normalize(luxel_grid.corners[(i + count - 1) % count] - luxel_grid.corners[i]);
        const vec3 on = normalize(luxel_grid.corners[(i + 1) % count] - luxel_grid.corners[i]);
        // By angle, so that it cannot matter how a surface was cut up.
        sums[leader] += luxel_grid.plane.normal * std::acos(std::clamp(dot(back, on), -1.0F, 1.0F));
    });
    for_each_corner([&](LuxelGrid& luxel_grid, uint32_t leader, size_t i) {
        const vec3 sum = sums[leader];
        if (luxel_grid.smooth_cosine == 1 || !(length(sum) > 1e-3F) ||
            dot(normalize(sum), luxel_grid.plane.normal) > kFlat)
            return;
        luxel_grid.normals.resize(luxel_grid.corners.size(), luxel_grid.plane.normal);
        luxel_grid.normals[i] = normalize(sum);
    });
}

void stitch(const Bsp& bsp, const ThinWalls& thin_walls, std::span<const Seam> seams,
            std::span<const LuxelGrid> luxel_grids, std::span<FaceLight> lights) {
    // Least squares, a stitch at a time. A little slack keeps a sharp shadow that crosses a seam
    // from rippling along it.
    constexpr int kRounds = 12;
    constexpr float kUnseen = 0.25F;
    constexpr float kSlack = 0.02F;
    for (size_t face = 0; face < lights.size(); ++face)
        mark_freedom(luxel_grids[face], lights[face]);
    std::vector<Stitch> stitches = stitches_along(bsp, thin_walls, seams, luxel_grids, lights);
    for (int round = 0; round < kRounds; ++round) {
        for (auto& [taps, tension] : stitches) {
            const vec3 gap = taps[1].read() - taps[0].read() - kSlack * tension;
            if (dot(gap, gap) < kUnseen * kUnseen) continue;
            const vec3 force = gap / (taps[0].give() + taps[1].give() + kSlack);
            tension += force;
            taps[0].push(force);
            taps[1].push(-force);
        }
    }
}

}  // namespace leafcast::compiler
