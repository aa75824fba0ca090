#include "leafcast/cook/land/ray_share.h"

#include <numeric>

namespace leafcast::baker {
namespace {

/// A shadow that can fall between two such points is too small to be missed.
bool may_share_rays(const SoupPoint& one, const SoupPoint& other) {
    constexpr float kReach = 4 / kMetresAUnit;
    constexpr float kLeastCosine = 0.8F;
    const vec3 gap = other.position - one.position;
    const vec3 own = widened(one.normal);
    return dot(gap, gap) < kReach * kReach &&
           dot(own, widened(other.normal)) > kLeastCosine * dot(own, own);
}

}  // namespace

RayShare::RayShare(const Soup& soup)
    : starts_(soup.points.size() + 1), thirds_(soup.points.size()) {
    std::vector<std::array<uint32_t, 2>> edges;
    edges.reserve(3 * soup.triangles.size());
    for (const TriangleCorners& corners : soup.triangles) {
        for (size_t i = 0; i < 3; ++i) {
            const uint32_t from = corners[i];
            const uint32_t to = corners[(i + 1) % 3];
            if (!may_share_rays(soup.points[from], soup.points[to])) continue;
            edges.push_back({from, to});
            ++starts_[from];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    neighbours_.resize(edges.size());
    for (const auto [from, to] : edges) neighbours_[--starts_[from]] = to;

    // Each point takes the third that the fewest of its neighbours have so far. Going by triangles
    // gives a regular grid one corner of each third in every triangle.
    std::vector<bool> has_taken(thirds_.size());
    for (const TriangleCorners& corners : soup.triangles) {
        for (const uint32_t point : corners) {
            if (has_taken[point]) continue;
            std::array<uint32_t, kThirds.size()> takers{};
            for (const uint32_t other : neighbours_of(point))
                takers[thirds_[other]] += has_taken[other] ? 1U : 0U;
            thirds_[point] =
                static_cast<uint8_t>(std::ranges::min_element(takers) - takers.begin());
            has_taken[point] = true;
        }
    }
}

RayShare::Verdict RayShare::verdict_for(size_t point, std::span<const RaySet> own_clear) const {
    // With fewer, the point is at a border or a crease, and they all lie to one side of it.
    constexpr size_t kFewestNeighbours = 4;
    RaySet cast_once = 0;
    RaySet cast_twice = 0;
    RaySet clear = 0;
    RaySet blocked = 0;
    if (neighbours_of(point).size() >= kFewestNeighbours) {
        for (const uint32_t other : neighbours_of(point)) {
            cast_twice |= cast_once & own_rays(other);
            cast_once |= own_rays(other);
            clear |= own_clear[other];
            blocked |= own_rays(other) & ~own_clear[other];
        }
    }
    const RaySet agreed = cast_twice & ~(clear & blocked) & ~own_rays(point);
    return {own_clear[point] | (clear & agreed), ~(agreed | own_rays(point))};
}

}  // namespace leafcast::baker
