#include "leafcast/cook/land/prototypes.h"

#include "leafcast/cook/simplify/chains.h"

namespace leafcast::baker {
namespace {

float size_of_copy(const Transform& placement) {
    return std::max({length(placement.forward), length(placement.left), length(placement.up)});
}

Instance instance_at(const Transform& placement, float largest) {
    const float size = size_of_copy(placement);
    Instance instance{placement.origin, size / largest, {}, 0, 0};
    int16_t* out = instance.axes.data();
    for (const vec3 axis : {placement.forward, placement.left, placement.up}) {
        for (int i = 0; i < 3; ++i)
            *out++ = static_cast<int16_t>(std::lround(axis[i] / size * Instance::kUnit));
    }
    return instance;
}

using Details = std::array<std::vector<TriangleCorners>, kDetails>;

/// Each detail has a third of the next one's triangles, if any error on the ladder gives so few.
std::vector<Details> details_of(std::span<const MeshPart> parts, float radius,
                                std::array<float, kDetails - 1>& errors) {
    const std::vector<WeldedPart> welded(parts.begin(), parts.end());
    std::vector<Details> all(parts.size());
    const auto triangles_in = [&](size_t detail) {
        size_t count = 0;
        for (const Details& each : all) count += each[detail].size();
        return count;
    };
    for (size_t i = 0; i < parts.size(); ++i) all[i].back() = parts[i].triangles;
    const std::vector<float> ladder = error_ladder(radius);
    size_t rung = 0;
    for (size_t detail = kDetails - 1; detail-- > 0;) {
        // The coarsest takes the top rung at worst, and the one before it a middle one.
        const size_t end = ladder.size() - 3 * detail;
        do {
            errors[detail] = ladder[rung++];
            for (size_t i = 0; i < parts.size(); ++i)
                all[i][detail] = parts[i].is_outline && errors[detail] > radius * kOutlineError
                                     ? std::vector<TriangleCorners>()
                                     : welded[i].within(errors[detail]);
        } while (rung < end && 3 * triangles_in(detail) > triangles_in(detail + 1));
    }
    return all;
}

}  // namespace

PrototypeDraft::PrototypeDraft(std::span<const MeshPart> parts, std::span<const uint32_t> coats,
                               std::span<const Transform> placements) {
    const float size = size_of_copy(std::ranges::max(placements, {}, size_of_copy));
    for (const Transform& placement : placements) instances.push_back(instance_at(placement, size));
    std::vector<MeshPart> sized(parts.begin(), parts.end());
    std::vector<vec3> places;
    for (MeshPart& part : sized) {
        for (RigPoint& point : part.points) places.push_back(point.position *= size);
    }
    sphere = Sphere::around(places);

    std::vector<Details> details = details_of(sized, sphere.radius, errors);
    for (size_t i = 0; i < sized.size(); ++i) {
        if (sized[i].triangles.empty()) continue;
        Draft& draft = drafts.emplace_back(Draft{std::move(details[i]), {}});
        std::vector<uint32_t> numbers(sized[i].points.size(), kNone);
        for (uint8_t detail = 0; detail < kDetails; ++detail) {
            for (TriangleCorners& corners : draft.triangles[detail]) {
                for (uint32_t& corner : corners) {
                    if (numbers[corner] == kNone) {
                        const RigPoint& point = sized[i].points[corner];
                        draft.points.push_back(numbers[corner] = size_of(soup.points));
                        // One site for all, so that they snap to one grain.
                        soup.points.push_back({point.position, point.uv, point.color, point.normal,
                                               detail, coats[i]});
                    }
                    corner = numbers[corner];
                }
            }
        }
        std::ranges::copy(draft.triangles.back(), std::back_inserter(soup.triangles));
    }
    snap(soup, drafts);
}

Sphere PrototypeDraft::sphere_of(const Instance& instance) const {
    const Transform placement = instance.placement();
    Sphere placed{placement.to_world(sphere.centre), 0};
    for (const SoupPoint& point : soup.points)
        placed.radius =
            std::max(placed.radius, distance(placed.centre, placement.to_world(point.position)));
    placed.radius += 1e-4F * placed.radius + 1e-6F * length(placed.centre);
    return placed;
}

}  // namespace leafcast::baker
