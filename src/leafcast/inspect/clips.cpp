#include "leafcast/inspect/clips.h"

#include "leafcast/inspect/polygons.h"
#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

using Corners = std::vector<vec3>;

/// Compilers round their planes, and some move them out a little.
constexpr float kSlack = 0.25F;

Corners shifted(Corners points, vec3 way) {
    for (vec3& point : points) point += way;
    return points;
}

/// Keeps the parts of a polygon where a box round each point lies wholly in leaves that are wanted.
template <class TreeNode, class IsWanted>
class Trimmer {
public:
    Trimmer(const Level& level, std::span<const TreeNode> nodes, vec3 half_size, size_t& budget,
            IsWanted is_wanted)
        : level_(level),
          nodes_(nodes),
          half_size_(half_size),
          budget_(budget),
          is_wanted_(is_wanted) {}

    std::vector<Corners> parts_of(Child root, const Corners& polygon) {
        std::vector<Corners> parts;
        if (is_whole(root, polygon, parts)) parts.push_back(polygon);
        return parts;
    }

private:
    /// Returns whether all of `piece` is kept. If it is not, what is kept is added to `parts`.
    bool is_whole(Child child, const Corners& piece, std::vector<Corners>& parts) {
        if (piece.empty()) return true;
        const Box bounds = Box::around(piece);
        const vec3 middle = bounds.center();
        const vec3 extent = bounds.size() / 2.0F + half_size_;
        while (!is_leaf(child) && budget_ > 0) {
            --budget_;
            const TreeNode& node = nodes_[node_of(child)];
            const Plane plane = level_.plane(node.plane);
            const float reach = dot(abs(plane.normal), half_size_);
            // Its box settles most nodes.
            const float height = plane.height_of(middle);
            if (std::abs(height) > dot(abs(plane.normal), extent)) {
                child = node.children[height > 0 ? 0 : 1];
                continue;
            }
            float least = HUGE_VALF;
            float most = -HUGE_VALF;
            for (const vec3 point : piece) {
                least = std::min(least, plane.height_of(point));
                most = std::max(most, plane.height_of(point));
            }
            if (least < reach && most > -reach) return is_whole_across(node, reach, piece, parts);
            child = node.children[least >= reach ? 0 : 1];
        }
        return is_leaf(child) && is_wanted_(leaf_of(child));
    }

    bool is_whole_across(const TreeNode& node, float reach, const Corners& piece,
                         std::vector<Corners>& parts) {
        const Plane plane = level_.plane(node.plane);
        std::vector<Corners> left{piece};
        bool has_lost = false;
        for (size_t side = 0; side < 2; ++side) {
            const Plane own = side == 0 ? plane : plane.flipped();
            const Plane reached{own.normal, own.distance - reach};
            for (Corners& each : std::exchange(left, {})) {
                if (is_whole(node.children[side], part_in_front(each, reached), left)) {
                    left.push_back(std::move(each));
                    continue;
                }
                has_lost = true;
                if (Corners rest = part_in_front(each, reached.flipped()); !rest.empty())
                    left.push_back(std::move(rest));
            }
        }
        if (has_lost) std::ranges::move(left, std::back_inserter(parts));
        return !has_lost;
    }

    const Level& level_;
    std::span<const TreeNode> nodes_;
    vec3 half_size_;
    size_t& budget_;
    IsWanted is_wanted_;
};

class ClipFinder {
public:
    ClipFinder(const Level& level, uint32_t model, Hull hull)
        : level_(level), model_(model), hull_(hull), box_(box_of(hull, level.settings->game)) {}

    /// `patch` is of the hull's skin.
    void add_faces_behind(const Patch& patch, std::vector<Patch>& faces) {
        if (is_all_touched(patch) || !has_an_untouched_place(patch)) return;
        const vec3 normal = patch.plane.normal;
        const auto is_solid = [](uint32_t leaf) { return stops_rays(static_cast<Contents>(leaf)); };
        Trimmer in_hull(level_, level_.clip_nodes, box_.size() / 2.0F - kSlack, budget_, is_solid);
        const Corners face = shifted(swept_by_box(patch), -box_.center());
        for (const Corners& part :
             in_hull.parts_of(level_.brush_models[model_].root_of(hull_), face)) {
            for (Corners& bare : before_open_space(shifted(part, box_.center()), normal)) {
                if (!is_a_sliver(bare)) faces.push_back({bare, {normal, dot(normal, bare[0])}});
            }
        }
    }

private:
    /// The corner, edge or side with which the box meets a plane.
    [[nodiscard]] Box contact_with(vec3 normal) const {
        Box contact = box_;
        for (int axis = 0; axis < 3; ++axis) {
            if (normal[axis] > 1e-4F) contact.max[axis] = box_.min[axis];
            if (normal[axis] < -1e-4F) contact.min[axis] = box_.max[axis];
        }
        return contact;
    }

    /// A convex polygon that holds all that the box can touch from a patch.
    [[nodiscard]] Corners swept_by_box(const Patch& patch) const {
        const Box contact = contact_with(patch.plane.normal);
        Corners points = shifted(patch.points, contact.center());
        for (int axis = 0; axis < 3; ++axis) {
            const vec3 way = Plane::across(axis, 0).normal * (contact.size()[axis] / 2);
            if (way == vec3(0)) continue;
            // Each edge goes the way that it faces.
            const vec3 middle = mean_point_of(points);
            Corners swept;
            for (size_t i = 0; i < points.size(); ++i) {
                const vec3 from = points[i];
                const vec3 to = points[(i + 1) % points.size()];
                const vec3 out = cross(to - from, patch.plane.normal);
                const vec3 shift = dot(out, way) * dot(out, from - middle) >= 0 ? way : -way;
                if (swept.empty() || swept.back() != from + shift) swept.push_back(from + shift);
                if (swept.front() != to + shift) swept.push_back(to + shift);
            }
            points = std::move(swept);
        }
        return points;
    }

    /// The parts of a polygon that have no solid right behind them.
    std::vector<Corners> before_open_space(const Corners& polygon, vec3 normal) {
        const auto is_open = [&](uint32_t leaf) {
            return !stops_rays(level_.leaves[leaf].contents());
        };
        std::vector<Corners> parts =
            Trimmer(level_, level_.nodes, vec3(0), budget_, is_open)
                .parts_of(level_.brush_models[model_].root, shifted(polygon, -2 * kSlack * normal));
        for (Corners& part : parts) part = shifted(std::move(part), 2 * kSlack * normal);
        return parts;
    }

    /// A quick answer for the usual patch, which is square to an axis and has a wall behind it.
    [[nodiscard]] bool is_all_touched(const Patch& patch) const {
        const vec3 normal = patch.plane.normal;
        if (!axis_of(patch.plane)) return false;
        const Box contact = contact_with(normal);
        // From anywhere on the patch, the box covers some of this.
        const Box whole = Box::around(patch.points).moved(contact.center() - 2 * kSlack * normal);
        const vec3 inset = contact.size() / 2.0F + kSlack;
        const Box core{min(whole.min + inset, whole.center()),
                       max(whole.max - inset, whole.center())};
        return !box_reaches(level_, core, model_,
                            [](Contents contents) { return !stops_rays(contents); });
    }

    bool has_an_untouched_place(const Patch& patch) {
        // On a smaller patch, the middle tells of all.
        constexpr float kSmall = 64;
        const vec3 normal = patch.plane.normal;
        const vec3 contact = contact_with(normal).center();
        const auto is_untouched = [&](vec3 origin) {
            const vec3 pressed = origin - 2 * kSlack * normal;
            return !stops_rays(contents_at(level_, pressed + contact, model_)) &&
                   !box_reaches(level_, box_.moved(pressed).grown(kSlack), model_, stops_rays);
        };
        if (length(Box::around(patch.points).size()) < kSmall)
            return is_untouched(mean_point_of(patch.points));
        return std::ranges::any_of(
            before_open_space(shifted(patch.points, contact), normal),
            [&](const Corners& part) { return is_untouched(mean_point_of(part) - contact); });
    }

    static bool is_a_sliver(const Corners& points) {
        vec3 twice_area(0);
        for (size_t i = 2; i < points.size(); ++i)
            twice_area += cross(points[i - 1] - points[0], points[i] - points[0]);
        return length(twice_area) < 6 * kSlack * length(Box::around(points).size());
    }

    const Level& level_;
    uint32_t model_;
    Hull hull_;
    Box box_;
    /// How many more nodes may be visited. A damaged hull may share its nodes without end.
    size_t budget_ = 1U << 24;
};

}  // namespace

std::vector<Patch> clip_faces_of(const Level& level, uint32_t model) {
    // The smallest box comes nearest.
    const Hull hull = level.brush_models[model].root_of(Hull::Crouching) != kNoHull
                          ? Hull::Crouching
                          : Hull::Standing;
    ClipFinder finder(level, model, hull);
    std::vector<Patch> faces;
    for (const Patch& patch : boundary_of(level, model, hull))
        finder.add_faces_behind(patch, faces);
    return faces;
}

}  // namespace leafcast
