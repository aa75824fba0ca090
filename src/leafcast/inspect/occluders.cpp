#include "leafcast/inspect/occluders.h"

#include <map>
#include <utility>

#include "leafcast/base/disjoint_sets.h"
#include "leafcast/inspect/leaves.h"
#include "leafcast/inspect/polygons.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

/// How far behind a face its solid is looked for.
constexpr float kDepth = 0.25F;

using Loop = std::vector<vec3>;
using Faces = std::vector<uint32_t>;

/// Above 0 for a loop that is clockwise from the front, as a face is; a hole's is below.
float area_of(const Loop& loop, vec3 normal) {
    float twice = 0;
    for (size_t i = 2; i < loop.size(); ++i)
        twice += dot(cross(loop[i] - loop[0], loop[i - 1] - loop[0]), normal);
    return twice / 2;
}

/// Two axes in a plane.
struct Sheet {
    explicit Sheet(const Plane& own)
        : plane(own), across(axis_in_plane(own)), up(cross(own.normal, across)) {}

    [[nodiscard]] vec2 flat(vec3 point) const { return {dot(point, across), dot(point, up)}; }
    [[nodiscard]] vec3 behind(vec2 place) const {
        return across * place.x + up * place.y + plane.normal * (plane.distance - kDepth);
    }
    [[nodiscard]] Box bounds_of(const Loop& loop) const {
        Box box;
        for (const vec3 point : loop) box.add(vec3(flat(point), 0));
        return box;
    }

    Plane plane;
    vec3 across, up;
};

bool holds(const Patch& polygon, vec2 place) {
    const Sheet sheet(polygon.plane);
    bool inside = false;
    vec2 a = sheet.flat(polygon.points.back()) - place;
    for (const vec3 point : polygon.points) {
        const vec2 b = sheet.flat(point) - place;
        if ((a.y > 0) != (b.y > 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) inside = !inside;
        a = b;
    }
    return inside;
}

/// Without repeated points, or those on the way between their neighbours.
Loop corners_of(Loop loop) {
    constexpr float kStraight = 0.02F;
    for (size_t i = 0, unchanged = 0; loop.size() > 2 && unchanged < loop.size();
         i = (i + 1) % loop.size()) {
        const vec3 before = loop[(i + loop.size() - 1) % loop.size()];
        const vec3 chord = loop[(i + 1) % loop.size()] - before;
        if (length(cross(loop[i] - before, chord)) > kStraight * length(chord)) {
            ++unchanged;
        } else {
            loop.erase(loop.begin() + static_cast<ptrdiff_t>(i));
            unchanged = 0;
        }
    }
    return loop;
}

class Finder {
public:
    Finder(const Level& level, const OccluderOptions& options)
        : level_(level),
          options_(options),
          areas_(level.surface_count()),
          joined_(level.vertices.size()) {}

    Occluders find() && {
        // A compiler gives planes that nearly agree one number.
        std::map<uint32_t, Faces> by_plane;
        const Range surfaces = level_.brush_models[0].surfaces;
        for (uint32_t i = surfaces.first; i < surfaces.end(); ++i) {
            if (!is_a_wall(i)) continue;
            by_plane[2U * level_.surfaces[i].plane + level_.surfaces[i].flipped].push_back(i);
            ++found_.faces;
            found_.face_area += areas_[i] = area_of(points_of_face(level_, i), plane_of(i).normal);
        }
        for (const auto& [key, faces] : by_plane) {
            if (depth_behind(plane_of(faces[0])) < options_.boundary_margin ||
                area_of_all(faces) < options_.least_area)
                continue;
            add_patches(faces, true);
        }
        const auto area = [](const Patch& patch) {
            return area_of(patch.points, patch.plane.normal);
        };
        std::ranges::stable_sort(found_.polygons, std::greater(), area);
        if (options_.most > 0 && options_.most < std::ssize(found_.polygons))
            found_.polygons.resize(static_cast<size_t>(options_.most));
        for (const Patch& polygon : found_.polygons) found_.area += area(polygon);
        return std::move(found_);
    }

private:
    [[nodiscard]] Plane plane_of(uint32_t face) const {
        return level_.plane_of(level_.surfaces[face]);
    }

    [[nodiscard]] float area_of_all(const Faces& faces) const {
        float area = 0;
        for (const uint32_t face : faces) area += areas_[face];
        return area;
    }

    [[nodiscard]] bool is_a_wall(uint32_t face) const {
        const Material& material = level_.material_of(face);
        const vec3 normal = plane_of(face).normal;
        const bool is_excluded =
            options_.exclusion > 0 && std::abs(dot(normal, options_.excluded_normal)) >
                                          options_.exclusion * length(options_.excluded_normal);
        return material.kind <= MaterialKind::Scroll && !material.cut_out &&
               material.amount == 255 && !is_excluded && std::abs(length(normal) - 1) < 0.01F &&
               level_.corners_of(face).size() > 2;
    }

    /// Whether a face has solid behind it, since compilers can leave faces that have none. Its
    /// edges may overhang by a hair.
    [[nodiscard]] bool is_backed(uint32_t face) const {
        const vec3 normal = plane_of(face).normal;
        Loop points = points_of_face(level_, face);
        const vec3 middle = mean_point_of(points);
        for (vec3& point : points)
            point =
                mix(point, middle, std::min(1 / std::max(distance(point, middle), 1.0F), 0.5F)) -
                normal * kDepth;
        return lies_in_solid(level_, points);
    }

    [[nodiscard]] float depth_behind(const Plane& plane) const {
        const Box& bounds = level_.brush_models[0].bounds;
        return bounds.reach(plane.normal) - plane.height_of(bounds.center());
    }

    /// Groups the faces that share a vertex, directly or through other faces.
    [[nodiscard]] std::map<uint32_t, Faces> patches_of(const Faces& faces) {
        for (const uint32_t face : faces) {
            for (const uint32_t vertex : level_.corners_of(face)) joined_.reset(vertex);
        }
        for (const uint32_t face : faces) {
            for (const uint32_t vertex : level_.corners_of(face))
                joined_.join(level_.corners_of(face)[0], vertex);
        }
        std::map<uint32_t, Faces> patches;
        for (const uint32_t face : faces)
            patches[joined_.root_of(level_.corners_of(face)[0])].push_back(face);
        return patches;
    }

    /// The outlines that are left once shared edges cancel, the largest first. There are none if
    /// two meet at a vertex.
    [[nodiscard]] std::vector<Loop> loops_of(const Faces& faces) const {
        std::vector<std::pair<uint32_t, uint32_t>> edges;
        for (const uint32_t face : faces) {
            uint32_t from = level_.corners_of(face).back();
            for (const uint32_t to : level_.corners_of(face))
                edges.emplace_back(std::exchange(from, to), to);
        }
        std::ranges::sort(edges);
        std::map<uint32_t, uint32_t> next;
        for (const auto& [from, to] : edges) {
            if (!std::ranges::binary_search(edges, std::pair(to, from)) &&
                !next.emplace(from, to).second)
                return {};
        }
        std::vector<Loop> loops;
        while (!next.empty()) {
            const uint32_t first = next.begin()->first;
            uint32_t at = first;
            Loop& loop = loops.emplace_back();
            for (auto step = next.extract(at); step; step = next.extract(at)) {
                loop.push_back(level_.vertices[at]);
                at = step.mapped();
            }
            if (at != first) return {};
        }
        std::ranges::sort(loops, std::greater(), [&](const Loop& loop) {
            return area_of(loop, plane_of(faces[0]).normal);
        });
        return loops;
    }

    /// Whether a hole has solid behind it, as where a pillar meets the wall. The rectangle round
    /// the hole is what is tested, since that is convex.
    [[nodiscard]] bool is_solid(const Loop& hole, const Sheet& sheet) const {
        const auto [low, high] = sheet.bounds_of(hole);
        return lies_in_solid(level_, Loop{sheet.behind(low), sheet.behind({low.x, high.y}),
                                          sheet.behind(high), sheet.behind({high.x, low.y})});
    }

    void count_patch(size_t loops, bool is_open) {
        ++(loops == 0  ? found_.pinched
           : is_open   ? found_.with_openings
           : loops > 1 ? found_.with_solid_holes
                       : found_.whole);
    }

    /// `is_first` is false for the parts of a patch that has been checked and counted already.
    void add_patches(const Faces& faces, bool is_first) {
        for (auto& [root, patch] : patches_of(faces)) {
            const Sheet sheet(plane_of(patch[0]));
            if (area_of_all(patch) < options_.least_area) continue;

            if (is_first &&
                std::erase_if(patch, [&](uint32_t face) { return !is_backed(face); }) > 0) {
                add_patches(patch, false);
                continue;
            }
            const std::vector<Loop> loops = loops_of(patch);
            const auto opening =
                std::find_if(loops.begin() + (loops.empty() ? 0 : 1), loops.end(),
                             [&](const Loop& hole) { return !is_solid(hole, sheet); });
            const bool is_open = opening != loops.end();
            if (is_first) count_patch(loops.size(), is_open);
            if (loops.empty() || is_open) {
                split(std::move(patch), sheet, is_open ? &*opening : nullptr);
            } else if (Loop corners = corners_of(loops[0]); corners.size() > 2) {
                found_.polygons.push_back({std::move(corners), sheet.plane});
            }
        }
    }

    /// Splits a patch in two, through any opening, so that the opening becomes part of each half's
    /// outline.
    void split(Faces patch, const Sheet& sheet, const Loop* opening) {
        if (patch.size() < 2) return;
        const auto place_of = [&](uint32_t face) {
            return sheet.bounds_of(points_of_face(level_, face)).center().x;
        };
        std::ranges::stable_sort(patch, {}, place_of);
        auto middle = patch.begin() + std::ssize(patch) / 2;
        // Never far from even, so that the depth stays small.
        const ptrdiff_t margin = std::ssize(patch) / 8 + 1;
        if (opening)
            middle = std::ranges::lower_bound(patch.begin() + margin, patch.end() - margin,
                                              sheet.bounds_of(*opening).center().x, {}, place_of);
        add_patches({patch.begin(), middle}, false);
        add_patches({middle, patch.end()}, false);
    }

    const Level& level_;
    const OccluderOptions& options_;
    std::vector<float> areas_;  ///< of the faces that are walls
    DisjointSets joined_;       ///< the vertices, in patches_of()
    Occluders found_;
};

}  // namespace

Occluders occluders_of(const Level& level, const OccluderOptions& options) {
    return Finder(level, options).find();
}

bool crosses(const Patch& polygon, vec3 from, vec3 to) {
    const float first = polygon.plane.height_of(from);
    const float last = polygon.plane.height_of(to);
    return (first > 0) != (last > 0) &&
           holds(polygon, Sheet(polygon.plane).flat(mix(from, to, first / (first - last))));
}

float share_of_hidden_pairs(const Level& level, std::span<const Patch> polygons) {
    const uint32_t leaves = level.settings->vis_leaves;
    const uint32_t step = leaves / 64 + 1;
    const auto centre_of = [&](uint32_t leaf) {
        return level.box(level.leaves[leaf].box).center();
    };
    float pairs = 0;
    float parted = 0;
    for (uint32_t from = 1; from <= leaves; from += step) {
        const std::vector<bool> seen = seen_from(level, from);
        for (uint32_t to = 1; to <= leaves; to += step) {
            if (seen[to]) continue;
            ++pairs;
            if (std::ranges::any_of(polygons, [&](const Patch& polygon) {
                    return crosses(polygon, centre_of(from), centre_of(to));
                }))
                ++parted;
        }
    }
    return parted / std::max(pairs, 1.0F);
}

size_t count_overfilled(const Level& level, std::span<const Patch> polygons) {
    constexpr int kSide = 61;
    return static_cast<size_t>(std::ranges::count_if(polygons, [&](const Patch& polygon) {
        const Sheet sheet(polygon.plane);
        const Box bounds = sheet.bounds_of(polygon.points);
        for (int i = 0; i < kSide * kSide; ++i) {
            const vec2 place = vec2(bounds.min) + vec2(bounds.size()) *
                                                      (vec2(i % kSide, i / kSide) + 0.47F) /
                                                      float{kSide};
            const auto is_within = [&](vec2 nudge) { return holds(polygon, place + nudge); };
            // Off its very edge, which may overhang a bevel.
            if (std::ranges::all_of(std::array<vec2, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
                                    is_within) &&
                is_within({0, 0}) && !stops_rays(contents_at(level, sheet.behind(place))))
                return true;
        }
        return false;
    }));
}

}  // namespace leafcast
