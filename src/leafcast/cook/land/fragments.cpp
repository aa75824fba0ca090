#include "leafcast/cook/land/fragments.h"

#include <glm/gtc/type_precision.hpp>
#include <unordered_map>

#include "leafcast/cook/land/halves.h"

namespace leafcast::baker {
namespace {

/// A triangle with what it is sorted by, so that halving reads memory in order.
struct Placed {
    TriangleCorners corners;
    vec3 centre;
};

class Cutter {
public:
    Cutter(const Soup& soup, float widest)
        : soup_(soup), widest_(widest), stamps_(soup.points.size()) {}

    std::vector<Draft> drafts;

    /// Halves the triangles, which all have one coat, until each part fits a fragment.
    void cut(std::span<Placed> triangles) {
        constexpr size_t kMostPoints = 255;
        constexpr size_t kFew = 32;
        Box box;
        for (const Placed& each : triangles) box.add(each.centre);
        if (triangles.size() <= (length(box.size()) > widest_ ? kFew : 2 * kMostPoints)) {
            // A fragment's grain follows from its size, and must be fine enough for its smallest
            // triangle.
            constexpr float kSpan = 256;
            const auto size_of_one = [&](const Placed& each) {
                return std::max(length(Box::around(soup_.points_of(each.corners)).size()), 2.0F);
            };
            const auto [least, most] = std::ranges::minmax(triangles, {}, size_of_one);
            const float smallest = size_of_one(least);
            const float largest = size_of_one(most);
            if (largest > kSpan / 2 * smallest) {
                const auto large =
                    std::partition(triangles.begin(), triangles.end(), [&](const Placed& each) {
                        return size_of_one(each) < std::sqrt(smallest * largest);
                    });
                cut({triangles.begin(), large});
                return cut({large, triangles.end()});
            }
            std::vector<uint32_t> points = points_for(triangles);
            if (points.size() <= kMostPoints && length(box.size()) < kSpan * smallest)
                return add_draft(triangles, std::move(points));
        }
        const int axis = main_axis_of(box.size());
        const size_t half = triangles.size() / 2;
        put_least_first(triangles, half, [&](const Placed& each) { return each.centre[axis]; });
        cut(triangles.first(half));
        cut(triangles.subspan(half));
    }

private:
    std::vector<uint32_t> points_for(std::span<const Placed> triangles) {
        std::vector<uint32_t> points;
        ++stamp_;
        for (const Placed& each : triangles) {
            for (uint32_t point : each.corners) {
                for (; point != kNone && stamps_[point] != stamp_;
                     point = soup_.points[point].parent) {
                    stamps_[point] = stamp_;
                    points.push_back(point);
                }
            }
        }
        return points;
    }

    void add_draft(std::span<const Placed> triangles, std::vector<uint32_t> points) {
        Draft& draft = drafts.emplace_back();
        std::ranges::stable_sort(points, {},
                                 [&](uint32_t point) { return soup_.points[point].detail; });
        draft.points = std::move(points);
        for (const Placed& each : triangles) {
            TriangleCorners corners = each.corners;
            for (size_t detail = kDetails; detail-- > 0;) {
                for (uint32_t& point : corners) {
                    if (soup_.points[point].detail > detail) point = soup_.points[point].parent;
                }
                if (!soup_.is_collapsed(corners)) draft.triangles[detail].push_back(corners);
            }
        }
    }

    const Soup& soup_;
    float widest_;
    std::vector<uint32_t> stamps_;
    uint32_t stamp_ = 0;
};

Box box_of(const Soup& soup, const Draft& draft) {
    Box box;
    for (const uint32_t point : draft.points) box.add(soup.points[point].position);
    return box;
}

/// The least power of two that spans the box in 16 bits, and whose multiples there are all floats.
float grain_for(const Box& box) {
    const vec3 needs =
        max(box.size() / float{UINT16_MAX}, max(abs(box.min), abs(box.max)) * 0x1p-22F);
    int exponent = 0;
    std::frexp(std::max({needs.x, needs.y, needs.z, 0x1p-16F}), &exponent);
    return std::ldexp(1.0F, exponent);
}

}  // namespace

std::vector<Draft> cut_up(const Soup& soup, float widest) {
    std::vector<Placed> triangles;
    triangles.reserve(soup.triangles.size());
    for (const TriangleCorners& corners : soup.triangles) {
        const auto [a, b, c] = soup.points_of(corners);
        triangles.push_back({corners, (a + b + c) / 3.0F});
    }
    const auto coat_of = [&](const Placed& each) { return soup.coat_of(each.corners); };
    if (!std::ranges::is_sorted(triangles, {}, coat_of))
        std::ranges::stable_sort(triangles, {}, coat_of);
    Cutter cutter(soup, widest);
    for (std::span<Placed> rest = triangles; !rest.empty();) {
        const auto end = std::ranges::upper_bound(rest, coat_of(rest[0]), {}, coat_of);
        cutter.cut({rest.begin(), end});
        rest = {end, rest.end()};
    }
    return std::move(cutter.drafts);
}

void snap(Soup& soup, std::span<const Draft> drafts) {
    // Each site has one grain. Snapping may widen a draft past its grain, so it goes on until none
    // grows.
    std::vector<float> grains(soup.points.size());
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const Draft& draft : drafts) {
            const float grain = grain_for(box_of(soup, draft));
            for (const uint32_t point : draft.points) {
                float& own = grains[soup.points[point].site];
                has_grown |= grain > own;
                own = std::max(own, grain);
            }
        }
        for (SoupPoint& point : soup.points) {
            if (const float grain = grains[point.site]; grain > 0)
                point.position = round(point.position / grain) * grain;
        }
    }
}

Sphere sphere_of(const Soup& soup, const Draft& draft) {
    std::vector<vec3> points;
    for (const uint32_t point : draft.points) points.push_back(soup.points[point].position);
    return Sphere::around(points);
}

void add_fragment(const Soup& soup, const Draft& draft, std::span<const uint16_t> colors,
                  LandTables<Vector>& land) {
    const Box box = box_of(soup, draft);
    Box uvs;
    for (const uint32_t point : draft.points) uvs.add(vec3(soup.points[point].uv, 0));
    // The console's chip loses precision on large coordinates, and whole repeats make no
    // difference.
    const vec2 repeats = trunc(vec2(uvs.min) / 8.0F) * 8.0F;
    Fragment fragment{box.min,
                      grain_for(box),
                      vec2(uvs.min) - repeats,
                      std::max({uvs.size().x, uvs.size().y, 1e-6F}) / UINT16_MAX,
                      soup.coat_of(draft.triangles.back()[0]),
                      size_of(land.points),
                      size_of(land.corners),
                      {},
                      {}};
    std::unordered_map<uint32_t, uint16_t> numbers;
    for (const uint32_t index : draft.points) {
        const SoupPoint& point = soup.points[index];
        const glm::u16vec3 place = (point.position - box.min) / fragment.grain;
        const glm::u16vec2 uv =
            min(round((point.uv - vec2(uvs.min)) / fragment.uv_grain), float{UINT16_MAX});
        numbers.emplace(index, numbers.size());
        land.points.push_back({{place.x, place.y, place.z},
                               {uv.x, uv.y},
                               colors.empty() ? uint16_t{0} : colors[index],
                               point.parent == kNone ? uint16_t{0} : numbers.at(point.parent)});
        std::fill(fragment.points.begin() + point.detail, fragment.points.end(), numbers.size());
    }
    for (size_t detail = kDetails; detail-- > 0;) {
        fragment.triangles[detail] = static_cast<uint16_t>(draft.triangles[detail].size());
        for (const TriangleCorners& corners : draft.triangles[detail]) {
            for (const uint32_t point : corners) land.corners.push_back(numbers.at(point));
        }
    }
    land.fragments.push_back(fragment);
}

}  // namespace leafcast::baker
