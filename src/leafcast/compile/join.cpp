#include "leafcast/compile/join.h"

#include <map>
#include <optional>

#include "leafcast/base/disjoint_sets.h"
#include "leafcast/partition/plane_set.h"

namespace leafcast::compiler {
namespace {

constexpr double kSameCorner = 4 * kOnPlane;

/// How far a corner stands out from the line between its neighbours; less than 0 in a dent.
double bulge_at(const Winding& winding, size_t i, dvec3 normal) {
    const dvec3 before = winding[(i + winding.size() - 1) % winding.size()];
    const dvec3 chord = winding[(i + 1) % winding.size()] - before;
    return dot(winding[i] - before, cross(normal, chord)) / std::max(length(chord), 1e-9);
}

void drop_flat_corners(Winding& winding, dvec3 normal) {
    for (size_t i = winding.size(); i-- > 0 && winding.size() > 3;) {
        if (std::abs(bulge_at(winding, i, normal)) < kOnPlane)
            winding.erase(winding.begin() + static_cast<ptrdiff_t>(i));
    }
}

std::optional<Winding> joined_along(const Winding& a, size_t a_end, const Winding& b, size_t b_end,
                                    dvec3 normal) {
    Winding both;
    for (size_t i = 0; i + 1 < a.size(); ++i) both.push_back(a[(a_end + i) % a.size()]);
    for (size_t i = 0; i + 1 < b.size(); ++i) both.push_back(b[(b_end + i) % b.size()]);
    if (std::min(bulge_at(both, 0, normal), bulge_at(both, a.size() - 1, normal)) < -kOnPlane)
        return std::nullopt;
    drop_flat_corners(both, normal);
    return both;
}

std::optional<Winding> union_of(const Winding& a, const Winding& b, dvec3 normal) {
    const auto meet = [](dvec3 one, dvec3 other) {
        return all(lessThan(abs(one - other), dvec3(kSameCorner)));
    };
    for (size_t i = 0; i < a.size(); ++i) {
        const size_t a_end = (i + 1) % a.size();
        for (size_t j = 0; j < b.size(); ++j) {
            if (meet(a[a_end], b[j]) && meet(a[i], b[(j + 1) % b.size()]))
                return joined_along(a, a_end, b, (j + 1) % b.size(), normal);
        }
    }
    return std::nullopt;
}

/// Joins facets of one plane and kind. Those that are taken into another are left with no corners.
void join_group(std::span<Facet* const> group) {
    const dvec3 normal = group[0]->plane.normal;
    std::vector<Box> boxes;
    for (Facet* facet : group) {
        drop_flat_corners(facet->winding, normal);
        boxes.push_back(bounds_of(facet->winding).grown(0.1F));
    }
    const BoxIndex index(boxes);
    DisjointSets taken(group.size());
    const auto take_a_neighbour = [&](uint32_t i) {
        Winding& winding = group[i]->winding;
        for (uint32_t other : index.touching(bounds_of(winding))) {
            other = taken.root_of(other);
            if (other == i) continue;
            std::optional<Winding> both = union_of(winding, group[other]->winding, normal);
            if (!both) continue;
            winding = std::move(*both);
            group[other]->winding.clear();
            taken.join(i, other);
            return true;
        }
        return false;
    };
    for (uint32_t i = 0; i < group.size(); ++i) {
        while (taken.root_of(i) == i && take_a_neighbour(i)) {
        }
    }
}

}  // namespace

std::vector<Facet> joined_facets(std::vector<Facet> facets) {
    PlaneSet planes;
    std::map<std::tuple<uint32_t, uint32_t, uint32_t, BrushContents, uint8_t, bool>,
             std::vector<Facet*>>
        groups;
    for (Facet& facet : facets) {
        groups[{planes.add(facet.plane), facet.finish.texinfo, facet.finish.lighting,
                facet.contents, facet.detail_level, facet.two_sided}]
            .push_back(&facet);
    }
    for (const auto& [kind, group] : groups) {
        if (group.size() > 1) join_group(group);
    }
    std::erase_if(facets, [](const Facet& facet) { return facet.winding.empty(); });
    return facets;
}

}  // namespace leafcast::compiler
