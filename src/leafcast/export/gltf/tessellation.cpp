#include "leafcast/export/gltf/tessellation.h"

#include "leafcast/core/limits.h"
#include "leafcast/geometry/polygon.h"

namespace leafcast::gltf {
namespace {

/// In units: a point this near a cut is on it.
constexpr float kThickness = 0.1F;

using Points = std::vector<vec3>;

struct Ends {
    vec3 lesser, greater;
    bool reversed;

    Ends(vec3 from, vec3 to)
        : reversed(std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) {
        lesser = reversed ? to : from;
        greater = reversed ? from : to;
    }
    [[nodiscard]] std::array<float, 6> key() const {
        return {lesser.x, lesser.y, lesser.z, greater.x, greater.y, greater.z};
    }

    /// The same for either direction, to the last bit.
    [[nodiscard]] std::optional<float> crossing(const Plane& plane) const {
        const float first = plane.height_of(lesser);
        const float last = plane.height_of(greater);
        if (std::min(first, last) >= -kThickness || std::max(first, last) <= kThickness)
            return std::nullopt;
        return first / (first - last);
    }
    [[nodiscard]] vec3 at(float fraction) const { return lesser + (greater - lesser) * fraction; }
};

/// Returns what is behind the plane, and leaves the rest. Unlike clip_polygon(), it makes no new
/// point beside one that is nearly on the plane.
Points cut_off(Points& polygon, const Plane& plane) {
    const Side side = side_of(polygon, plane, kThickness);
    if (side != Side::Both) return side == Side::Back ? std::exchange(polygon, {}) : Points();
    Points behind;
    Points before;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const float height = plane.height_of(polygon[i]);
        if (height <= kThickness) behind.push_back(polygon[i]);
        if (height >= -kThickness) before.push_back(polygon[i]);
        const Ends edge(polygon[i], polygon[(i + 1) % polygon.size()]);
        if (const std::optional<float> fraction = edge.crossing(plane)) {
            behind.push_back(edge.at(*fraction));
            before.push_back(behind.back());
        }
    }
    polygon = std::move(before);
    return behind;
}

template <class Visit>
void for_each_slice(Points polygon, std::span<const Plane> cuts, const Visit& visit) {
    for (const Plane& cut : cuts) visit(cut_off(polygon, cut));
    visit(polygon);
}

/// A fan from a corner, unless the cell needs a point in its middle: for the light there, or so
/// that the points along its sides do not make slivers.
void triangulate(const Points& cell, const Lightmap* light, const Tessellation::Visit& visit) {
    if (cell.size() < 3) return;
    const bool is_simple =
        !light || cell.size() == 3 ||
        (cell.size() == 4 && passes_for(light->at((cell[0] + cell[2]) / 2.0F), light->at(cell[0]),
                                        light->at(cell[2]), 0.5F));
    if (is_simple) {
        for (size_t i = 2; i < cell.size(); ++i) visit(cell[0], cell[i - 1], cell[i]);
        return;
    }
    vec3 middle(0);
    for (const vec3 point : cell) middle += (point - cell[0]) / static_cast<float>(cell.size());
    for (size_t i = 0; i < cell.size(); ++i)
        visit(cell[0] + middle, cell[i], cell[(i + 1) % cell.size()]);
}

}  // namespace

void Tessellation::add(std::span<const vec3> corners, const Lightmap* light) {
    Entry& entry = polygons_.emplace_back(Entry{{corners.begin(), corners.end()}, light, {}});
    for (int axis = 0; light && axis < 2; ++axis) {
        const vec4 along = axis == 0 ? light->projection().u : light->projection().v;
        const float luxels_a_unit = length(vec3(along));
        if (luxels_a_unit < 1e-6F) continue;
        for (const int line : light->turning_lines(axis))
            entry.cuts[static_cast<size_t>(axis)].push_back(
                {vec3(along) / luxels_a_unit,
                 (static_cast<float>(line) - along.w) / luxels_a_unit});
    }
    cells_ += (entry.cuts[0].size() + 1) * (entry.cuts[1].size() + 1);
    check_limit(cells_, limits::kRecords, "pieces of faces to carry the light");

    for (size_t i = 0; i < corners.size(); ++i) {
        const Ends edge(corners[i], corners[(i + 1) % corners.size()]);
        const float least_gap =
            kThickness / 2 / std::max(distance(edge.lesser, edge.greater), kThickness);
        for (const std::vector<Plane>& cuts : entry.cuts) {
            for (const Plane& cut : cuts) {
                const std::optional<float> fraction = edge.crossing(cut);
                if (!fraction) continue;
                std::vector<float>& known = edge_cuts_[edge.key()];
                const auto next = std::ranges::lower_bound(known, *fraction - least_gap);
                if (next == known.end() || *next > *fraction + least_gap)
                    known.insert(next, *fraction);
            }
        }
    }
}

Tessellation::Points Tessellation::with_all_cuts(const Points& corners) const {
    Points points;
    for (size_t i = 0; i < corners.size(); ++i) {
        points.push_back(corners[i]);
        const Ends edge(corners[i], corners[(i + 1) % corners.size()]);
        const auto cuts = edge_cuts_.find(edge.key());
        if (cuts == edge_cuts_.end()) continue;
        for (const float fraction : cuts->second) points.push_back(edge.at(fraction));
        if (edge.reversed) std::reverse(points.end() - std::ssize(cuts->second), points.end());
    }
    return points;
}

void Tessellation::for_each_triangle(size_t polygon, const Visit& visit) const {
    const Entry& entry = polygons_[polygon];
    for_each_slice(with_all_cuts(entry.corners), entry.cuts[0], [&](const Points& strip) {
        for_each_slice(strip, entry.cuts[1],
                       [&](const Points& cell) { triangulate(cell, entry.light, visit); });
    });
}

}  // namespace leafcast::gltf
