#include "leafcast/cook/land/lighting.h"

#include <map>
#include <numeric>

#include "leafcast/cook/land/shadows.h"
#include "leafcast/core/limits.h"
#include "leafcast/system/parallel.h"

namespace leafcast::baker {
namespace {

RaySet settled(const Shadows& shadows, const SoupPoint& point, uint32_t sky_rays,
               RayShare::Verdict verdict) {
    return verdict.clear | shadows.cast(point, sky_rays, verdict.unknown);
}

void light_ground(const Shadows& shadows, const Soup& ground, std::span<DayColors> colors) {
    constexpr uint32_t kSkyRays = Shadows::kMostSkyRays;
    const RayShare share(ground);
    const Buffer buried = shadows.just_buried(ground);
    std::vector<RaySet> clear(colors.size());
    parallel_for(colors.size(), [&](size_t i) {
        clear[i] = shadows.cast(ground.points[i], kSkyRays, share.own_rays(i));
    });
    parallel_for(colors.size(), [&](size_t i) {
        const SoupPoint& point = ground.points[i];
        colors[i] =
            buried[i] != 0
                ? shadows.colors_of(point, 0, 0)
                : shadows.colors_of(point, kSkyRays,
                                    settled(shadows, point, kSkyRays, share.verdict_for(i, clear)));
    });
}

/// Orders the copies strip by strip across the land, so that one finds in the processor's caches
/// what the rays of the last one met.
std::vector<uint32_t> in_strips(std::span<const Instance> copies) {
    constexpr float kStrip = 64 / kMetresAUnit;
    std::vector<uint32_t> order(copies.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](uint32_t i) {
        return std::pair(std::floor(copies[i].origin.x / kStrip), copies[i].origin.y);
    });
    return order;
}

/// A mesh with one point for all those that differ only in texture or colour, and so have the same
/// rays.
struct Seamless {
    Soup soup;
    /// For each of the mesh's own points, the one that stands for it.
    std::vector<uint32_t> numbers;

    explicit Seamless(const Soup& mesh) {
        std::map<std::tuple<float, float, float, std::array<int8_t, 3>, uint32_t>, uint32_t> known;
        numbers.reserve(mesh.points.size());
        for (const SoupPoint& point : mesh.points) {
            const vec3 at = point.position;
            const auto [entry, is_new] = known.try_emplace(
                {at.x, at.y, at.z, point.normal, point.coat}, size_of(soup.points));
            if (is_new) soup.points.emplace_back(point).site = entry->second;
            numbers.push_back(entry->second);
        }
        for (const auto& [a, b, c] : mesh.triangles) {
            const TriangleCorners corners{numbers[a], numbers[b], numbers[c]};
            if (!soup.is_collapsed(corners)) soup.triangles.push_back(corners);
        }
    }
};

void light_copies(const Shadows& shadows, const PrototypeDraft& prototype,
                  std::span<DayColors> colors) {
    constexpr uint32_t kSkyRays = 5;
    const Seamless mesh(prototype.soup);
    const RayShare share(mesh.soup);
    const std::vector<uint32_t> order = in_strips(prototype.instances);
    parallel_for(order.size(), [&](size_t turn) {
        const Transform placement = prototype.instances[order[turn]].placement();
        const Transform for_normals = placement.for_normals();
        std::vector<SoupPoint> points = mesh.soup.points;
        std::vector<RaySet> own_clear(points.size());
        for (size_t i = 0; i < points.size(); ++i) {
            points[i].position = placement.to_world(points[i].position);
            points[i].normal = pack_normal(for_normals.turn(widened(points[i].normal)));
            own_clear[i] = shadows.cast(points[i], kSkyRays, share.own_rays(i));
        }
        std::vector<RaySet> clear(points.size());
        for (size_t i = 0; i < points.size(); ++i)
            clear[i] = settled(shadows, points[i], kSkyRays, share.verdict_for(i, own_clear));
        for (size_t i = 0; i < mesh.numbers.size(); ++i) {
            SoupPoint point = points[mesh.numbers[i]];
            point.color = prototype.soup.points[i].color;
            colors[order[turn] * mesh.numbers.size() + i] =
                shadows.colors_of(point, kSkyRays, clear[mesh.numbers[i]]);
        }
    });
}

std::vector<Transform> placements_of(const PrototypeDraft& prototype) {
    std::vector<Transform> placements;
    for (const Instance& instance : prototype.instances) {
        const Sphere sphere = prototype.sphere_of(instance);
        if (!(length(sphere.centre) + sphere.radius <= 2 * limits::kCoordinate))
            refuse(Code::OverLimit, "some of the land is over {} units from the origin",
                   limits::kCoordinate);
        placements.push_back(instance.placement());
    }
    return placements;
}

size_t points_of_copies(const PrototypeDraft& prototype) {
    return prototype.instances.size() * prototype.soup.points.size();
}

}  // namespace

std::vector<DayColors> light_land(const Soup& ground, const Soup& backdrop,
                                  std::span<const PrototypeDraft> prototypes,
                                  std::span<const CoatTraits> coats) {
    Shadows shadows(ground, coats);
    uint64_t instance_points = 0;
    for (const PrototypeDraft& prototype : prototypes) {
        check_limit(instance_points += points_of_copies(prototype), limits::kInstancePoints,
                    "points of instances");
        shadows.add_copies(prototype.soup, placements_of(prototype));
    }
    shadows.commit();

    std::vector<DayColors> colors(ground.points.size() + backdrop.points.size() + instance_points);
    std::span<DayColors> unlit = colors;
    const auto take = [&](size_t count) {
        return std::exchange(unlit, unlit.subspan(count)).first(count);
    };
    light_ground(shadows, ground, take(ground.points.size()));
    std::ranges::transform(backdrop.points, take(backdrop.points.size()).begin(),
                           [&](const SoupPoint& point) { return shadows.colors_of(point, 0, 0); });
    for (const PrototypeDraft& prototype : prototypes)
        light_copies(shadows, prototype, take(points_of_copies(prototype)));
    return colors;
}

}  // namespace leafcast::baker
