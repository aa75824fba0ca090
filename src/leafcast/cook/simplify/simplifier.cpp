#include "leafcast/cook/simplify/simplifier.h"

#include <meshoptimizer.h>

#include <map>

#include "leafcast/base/disjoint_sets.h"
#include "leafcast/geometry/box.h"

namespace leafcast {
namespace {

bool is_near(vec3 point, const std::array<vec3, 3>& triangle, float reach) {
    if (!Box::around(triangle).grown(reach).contains(point)) return false;
    const vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    bool is_over = dot(normal, normal) > 0;
    for (size_t i = 0; i < 3; ++i) {
        const vec3 edge = triangle[(i + 1) % 3] - triangle[i];
        const vec3 way = point - triangle[i];
        const float along =
            std::clamp(dot(way, edge) / std::max(dot(edge, edge), 1e-12F), 0.0F, 1.0F);
        if (length(way - edge * along) <= reach) return true;
        is_over = is_over && dot(cross(edge, way), normal) >= 0;
    }
    return is_over && std::abs(dot(point - triangle[0], normal)) <= reach * length(normal);
}

bool covers(const Triangles& triangles, std::span<const vec3> points, float reach, size_t misses) {
    // Neighbours in the list are near the same triangles, as a rule, so the search goes on from the
    // last.
    size_t at = 0;
    return std::ranges::all_of(points, [&](vec3 point) {
        for (size_t tried = 0; tried < triangles.size();
             tried += 3, at = (at + 3) % triangles.size()) {
            if (is_near(
                    point,
                    {points[triangles[at]], points[triangles[at + 1]], points[triangles[at + 2]]},
                    reach))
                return true;
        }
        return misses-- > 0;
    });
}

/// A piece, renumbered so that it has only its own points.
struct LonePiece {
    Triangles own;  ///< their numbers among all
    std::vector<vec3> places;
    Triangles whole;

    LonePiece(const Triangles& piece, std::span<const vec3> points) : own(piece), whole(piece) {
        std::ranges::sort(own);
        own.erase(std::unique(own.begin(), own.end()), own.end());
        for (const uint32_t point : own) places.push_back(points[point]);
        for (uint32_t& point : whole)
            point = static_cast<uint32_t>(std::ranges::lower_bound(own, point) - own.begin());
    }

    [[nodiscard]] bool is_within(float error) const {
        return length(Box::around(places).size()) <= error;
    }

    /// meshoptimizer measures error across a surface, so it would shorten a chair's leg or a flag
    /// to nothing. So its result is checked, and there may be none.
    [[nodiscard]] std::optional<Triangles> cut_down(size_t triangles, float leeway, float error,
                                                    unsigned options = 0) const {
        Triangles kept(whole.size());
        kept.resize(meshopt_simplify(kept.data(), whole.data(), whole.size(), &places[0].x,
                                     places.size(), sizeof(vec3), 3 * triangles, leeway, options,
                                     nullptr));
        return checked(std::move(kept), error);
    }

    [[nodiscard]] std::optional<Triangles> run_together(size_t triangles, float error) const {
        Triangles kept(whole.size());
        kept.resize(meshopt_simplifySloppy(kept.data(), whole.data(), whole.size(), &places[0].x,
                                           places.size(), sizeof(vec3), 3 * triangles, 1, nullptr));
        return checked(std::move(kept), error, places.size() / 8);
    }

    /// Returns `kept` with the mesh's own numbers for its points; or nothing if over `misses`
    /// points are more than `error` from it.
    [[nodiscard]] std::optional<Triangles> checked(Triangles kept, float error,
                                                   size_t misses = 0) const {
        if (!covers(kept, places, error, misses)) return std::nullopt;
        for (uint32_t& point : kept) point = own[point];
        return kept;
    }
};

/// The smallest result that `cut_to(triangles)` gives, found by bisection; or else `best`.
template <class CutTo>
Triangles fewest(Triangles best, size_t enough, CutTo cut_to) {
    for (size_t too_few = 0; enough - too_few > 1 + enough / 8;) {
        const size_t middle = (too_few + enough) / 2;
        std::optional<Triangles> kept = cut_to(middle);
        (kept ? enough : too_few) = middle;
        if (kept) best = std::move(*kept);
    }
    return best;
}

}  // namespace

std::vector<Triangles> pieces_of(const Triangles& triangles, size_t points) {
    DisjointSets joined(points);
    for (size_t i = 0; i < triangles.size(); ++i) joined.join(triangles[i - i % 3], triangles[i]);
    std::map<uint32_t, size_t> numbers;
    std::vector<Triangles> pieces;
    for (const uint32_t point : triangles) {
        const auto [entry, fresh] = numbers.try_emplace(joined.root_of(point), pieces.size());
        (fresh ? pieces.emplace_back() : pieces[entry->second]).push_back(point);
    }
    return pieces;
}

Triangles simplified(const Triangles& piece, std::span<const vec3> points, float error) {
    constexpr int kTries = 5;
    const LonePiece lone(piece, points);
    if (lone.is_within(error)) return {};
    float leeway =
        error / meshopt_simplifyScale(&lone.places[0].x, lone.places.size(), sizeof(vec3));
    for (int turn = 0; turn < kTries; ++turn, leeway /= 2) {
        if (auto kept = lone.cut_down(0, leeway, error)) return *kept;
    }
    return piece;
}

Triangles simplest(const Triangles& piece, std::span<const vec3> points, float error) {
    const LonePiece lone(piece, points);
    if (lone.is_within(error)) return {};
    return fewest(piece, piece.size() / 3, [&](size_t triangles) {
        return lone.cut_down(triangles, 1, error, meshopt_SimplifyLockBorder);
    });
}

std::optional<Triangles> roughest(const Triangles& triangles, std::span<const vec3> points,
                                  float error, size_t most) {
    const LonePiece lone(triangles, points);
    Triangles best =
        fewest({}, most, [&](size_t count) { return lone.run_together(count, error / 3); });
    return best.empty() ? std::nullopt : std::optional(std::move(best));
}

Triangles in_strips(const Triangles& triangles, size_t points) {
    if (triangles.empty()) return {};
    Triangles near(triangles.size());
    meshopt_optimizeVertexCacheStrip(near.data(), triangles.data(), triangles.size(), points);
    std::vector<uint32_t> strips(meshopt_stripifyBound(near.size()));
    strips.resize(meshopt_stripify(strips.data(), near.data(), near.size(), points, UINT32_MAX));
    Triangles ordered(meshopt_unstripifyBound(strips.size()));
    ordered.resize(meshopt_unstripify(ordered.data(), strips.data(), strips.size(), UINT32_MAX));
    return ordered;
}

}  // namespace leafcast
