#include "leafcast/cook/land/soup.h"

#include <numeric>

#include "leafcast/core/limits.h"
#include "leafcast/system/parallel.h"

namespace leafcast::baker {

void Soup::add(const MeshPart& part, uint32_t coat, const Transform& placement) {
    check_limit(triangles.size() + part.triangles.size(), limits::kLandTriangles,
                "triangles of land");
    const Transform for_normals = placement.for_normals();
    const bool mirrors = placement.volume() < 0;
    const uint32_t first = size_of(points);
    if (numbers_.size() < part.points.size()) numbers_.resize(part.points.size(), kNone);
    for (TriangleCorners corners : part.triangles) {
        for (uint32_t& corner : corners) {
            uint32_t& number = numbers_[corner];
            if (number == kNone || number < first) {
                const RigPoint& point = part.points[corner];
                const vec3 position = placement.to_world(point.position);
                if (!all(lessThanEqual(abs(position), vec3(limits::kCoordinate))))
                    refuse(Code::OverLimit, "some of the land is over {} units from the origin",
                           limits::kCoordinate);
                number = size_of(points);
                points.push_back({position, point.uv, point.color,
                                  pack_normal(for_normals.turn(widened(point.normal))), 0, coat});
            }
            corner = number;
        }
        if (mirrors) std::swap(corners[1], corners[2]);
        triangles.push_back(corners);
    }
}

void Soup::weld() {
    numbers_.clear();
    const auto key_of = [](const SoupPoint& point) {
        return std::tuple(point.position.x, point.position.y, point.position.z, point.coat,
                          point.uv.x, point.uv.y, argb(point.color), point.normal);
    };
    std::vector<uint32_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    parallel_sort(order, [&](uint32_t a, uint32_t b) {
        // Nearly always the places differ, and the keys need not be made.
        const vec3 one = points[a].position;
        const vec3 other = points[b].position;
        if (one != other)
            return std::tie(one.x, one.y, one.z) < std::tie(other.x, other.y, other.z);
        return std::pair(key_of(points[a]), a) < std::pair(key_of(points[b]), b);
    });
    std::vector<SoupPoint> kept;
    std::vector<uint32_t> numbers(points.size());
    for (const uint32_t index : order) {
        SoupPoint point = points[index];
        if (!kept.empty())
            point.site = kept.back().site + (kept.back().position == point.position ? 0 : 1);
        if (kept.empty() || key_of(kept.back()) != key_of(point)) kept.push_back(point);
        numbers[index] = size_of(kept) - 1;
    }
    points = std::move(kept);
    for (TriangleCorners& corners : triangles) {
        for (uint32_t& corner : corners) corner = numbers[corner];
    }
    std::erase_if(triangles, [&](const TriangleCorners& corners) { return is_collapsed(corners); });
}

}  // namespace leafcast::baker
