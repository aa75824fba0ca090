#include "leafcast/compile/light/seams.h"

#include <numeric>

namespace leafcast::compiler {
namespace {

constexpr float kFlat = 0.99999F;

/// The four luxels that a face filters at a point.
struct Tap {
    std::array<size_t, 4> luxels{};
    vec4 weights{0};
    vec4 freedom{1};  ///< a luxel beyond the face's edge is a guess, and gives way first

    Tap(const Canvas& canvas, vec3 point) {
        const vec2 place =
            clamp(canvas.luxel_at(point) - vec2(canvas.first), vec2(0), vec2(canvas.size - 1));
        for (int i = 0; i < 4; ++i) {
            const ivec2 luxel = ivec2(place) + ivec2(i % 2, i / 2);
            const vec2 nearness = max(1.0F - abs(place - vec2(luxel)), 0.0F);
            const ivec2 held = min(luxel, canvas.size - 1);
            const vec3 spot = canvas.point_at(canvas.first + held);
            luxels[static_cast<size_t>(i)] = index_in(canvas.size, held);
            weights[i] = nearness.x * nearness.y;
            freedom[i] = canvas.nearest_to(spot) == spot ? 1 : 4;
        }
    }

    [[nodiscard]] vec4 read(const Grid<vec4>& grid) const {
        vec4 sum(0);
        for (int i = 0; i < 4; ++i) sum += weights[i] * grid.values[luxels[static_cast<size_t>(i)]];
        return sum;
    }

    void push(Grid<vec4>& grid, vec4 force) const {
        for (int i = 0; i < 4; ++i) {
            vec4& value = grid.values[luxels[static_cast<size_t>(i)]];
            value = max(value + force * weights[i] * freedom[i], 0.0F);
        }
    }

    /// How far a push of 1 moves what it reads.
    [[nodiscard]] float give() const { return dot(weights, weights * freedom); }
};

struct Stitch {
    std::array<Tap, 2> taps;
    std::array<Grid<vec4>*, 2> grids;
    vec4 tension{0};
};

std::vector<Stitch> stitches_along(const Bsp& bsp, const Screens& screens,
                                   std::span<const Seam> seams, std::span<const Canvas> canvases,
                                   std::span<FaceLight> lights) {
    std::vector<Stitch> stitches;
    for (const auto& [sides] : seams) {
        const Canvas& a = canvases[sides[0].face];
        const Canvas& b = canvases[sides[1].face];
        const uint32_t first = bsp.faces[sides[0].face].corners.first;
        const vec3 from = a.corners[sides[0].from - first];
        const vec3 to = a.corners[sides[0].to - first];
        const float luxels = std::max(distance(a.luxel_at(from), a.luxel_at(to)),
                                      distance(b.luxel_at(from), b.luxel_at(to)));
        const int count = 2 + static_cast<int>(2 * luxels);
        for (auto& [style, grid] : lights[sides[0].face]) {
            const auto other = lights[sides[1].face].find(style);
            for (int i = 0; i < count && other != lights[sides[1].face].end(); ++i) {
                const vec3 point =
                    mix(from, to, (static_cast<float>(i) + 0.5F) / static_cast<float>(count));
                if (screens.hold(point + 0.1F * a.plane.normal)) continue;
                stitches.push_back({{Tap(a, point), Tap(b, point)}, {&grid, &other->second}});
            }
        }
    }
    return stitches;
}

}  // namespace

std::vector<Seam> seams_of(const Bsp& bsp, std::span<const Canvas> canvases) {
    std::vector<Seam> seams;
    std::multimap<std::array<uint32_t, 3>, Seam::End> edges;  // by model and vertices
    for (uint32_t face = 0; face < canvases.size(); ++face) {
        const Canvas& canvas = canvases[face];
        const auto [first, count] = bsp.faces[face].corners;
        for (uint32_t i = 0; i < count && canvas.is_lit; ++i) {
            const Seam::End edge{face, first + i, first + (i + 1) % count};
            const uint32_t from = bsp.corners[edge.from];
            const uint32_t to = bsp.corners[edge.to];
            const auto [begin, end] = edges.equal_range({canvas.model, to, from});
            for (auto each = begin; each != end; ++each) {
                const Canvas& other = canvases[each->second.face];
                const float least =
                    std::max(canvas.lighting->smooth_cosine, other.lighting->smooth_cosine);
                if (dot(canvas.plane.normal, other.plane.normal) >= std::min(least, kFlat))
                    seams.push_back({{edge, each->second}});
            }
            edges.emplace(std::array{canvas.model, from, to}, edge);
        }
    }
    return seams;
}

void smooth_normals(const Bsp& bsp, std::span<const Seam> seams, std::span<Canvas> canvases) {
    // A forest of the corners that share a normal.
    std::vector<uint32_t> leaders(bsp.corners.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](uint32_t corner) {
        while (leaders[corner] != corner) corner = leaders[corner] = leaders[leaders[corner]];
        return corner;
    };
    const auto link = [&](uint32_t one, uint32_t other) {
        const uint32_t leader = leader_of(other);
        leaders[leader_of(one)] = leader;
    };
    for (const auto& [sides] : seams) {
        link(sides[0].from, sides[1].to);
        link(sides[0].to, sides[1].from);
    }
    const auto for_each_corner = [&](auto visit) {
        for (size_t face = 0; face < canvases.size(); ++face) {
            const Range corners = bsp.faces[face].corners;
            for (uint32_t i = 0; i < corners.count; ++i)
                visit(canvases[face], leader_of(corners.first + i), i);
        }
    };
    std::vector<vec3> sums(leaders.size(), vec3(0));
    for_each_corner([&](const Canvas& canvas, uint32_t leader, size_t i) {
        const size_t count = canvas.corners.size();
        const vec3 back = normalize(canvas.corners[(i + count - 1) % count] - canvas.corners[i]);
        const vec3 on = normalize(canvas.corners[(i + 1) % count] - canvas.corners[i]);
        // By angle, so that it cannot matter how a surface was cut up.
        sums[leader] += canvas.plane.normal * std::acos(std::clamp(dot(back, on), -1.0F, 1.0F));
    });
    for_each_corner([&](Canvas& canvas, uint32_t leader, size_t i) {
        const vec3 sum = sums[leader];
        if (canvas.lighting->smooth_cosine == 1 || !(length(sum) > 1e-3F) ||
            dot(normalize(sum), canvas.plane.normal) > kFlat)
            return;
        canvas.normals.resize(canvas.corners.size(), canvas.plane.normal);
        canvas.normals[i] = normalize(sum);
    });
}

void stitch(const Bsp& bsp, const Screens& screens, std::span<const Seam> seams,
            std::span<const Canvas> canvases, std::span<FaceLight> lights) {
    // Least squares, a stitch at a time. A little slack keeps a sharp shadow that crosses a seam
    // from rippling along it.
    constexpr int kRounds = 24;
    constexpr float kSlack = 0.02F;
    std::vector<Stitch> stitches = stitches_along(bsp, screens, seams, canvases, lights);
    for (int round = 0; round < kRounds; ++round) {
        for (auto& [taps, grids, tension] : stitches) {
            const vec4 gap = taps[1].read(*grids[1]) - taps[0].read(*grids[0]);
            const vec4 force =
                (gap - kSlack * tension) / (taps[0].give() + taps[1].give() + kSlack);
            tension += force;
            taps[0].push(*grids[0], force);
            taps[1].push(*grids[1], -force);
        }
    }
}

}  // namespace leafcast::compiler
