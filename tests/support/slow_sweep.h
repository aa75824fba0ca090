// Sweeps worked out the slow way, in doubles and from the Scene: a segment is cut at every plane
// that a hull has, and the middle of each piece is looked up by itself.
#pragma once

#include <map>
#include <set>

#include "leafcast/scene/scene.h"

namespace leafcast::test {

class SlowSweeps {
public:
    /// Fractions of a segment.
    struct Entry {
        double first = 2;  ///< at which it is first in solid; above 1 if it never is
        double sure = 2;   ///< at which it is first in more solid than rounding can hide
    };

    /// `placements` are those of the scene's brushes.
    SlowSweeps(const Scene& scene, std::span<const Transform> placements)
        : scene_(scene), placements_(placements) {}

    [[nodiscard]] bool is_solid(Hull hull, vec3 point) const {
        bool solid = false;
        for_each_body([&](uint32_t model, const Transform& placement) {
            solid |= is_solid(model, hull, in_model(placement, point));
        });
        return solid;
    }

    Entry entry_of(Hull hull, vec3 from, vec3 to) {
        Entry entry;
        for_each_body([&](uint32_t model, const Transform& placement) {
            const Point a = in_model(placement, from);
            const Point b = in_model(placement, to);
            std::vector<double> cuts{0, 1};
            for (const Plane& plane : planes_of(model, hull)) {
                const double first = height(plane, a);
                const double last = height(plane, b);
                if ((first < 0) != (last < 0)) cuts.push_back(first / (first - last));
            }
            std::ranges::sort(cuts);
            for (size_t i = 1; i < cuts.size() && cuts[i - 1] < entry.sure; ++i) {
                if (!is_solid(model, hull, a + (b - a) * ((cuts[i - 1] + cuts[i]) / 2))) continue;
                entry.first = std::min(entry.first, cuts[i - 1]);
                if ((cuts[i] - cuts[i - 1]) * length(b - a) > 0.02) entry.sure = cuts[i - 1];
            }
        });
        return entry;
    }

private:
    using Point = glm::dvec3;

    static double height(const Plane& plane, const Point& point) {
        return plane.normal.x * point.x + plane.normal.y * point.y + plane.normal.z * point.z -
               plane.distance;
    }

    static Point in_model(const Transform& placement, vec3 point) {
        const Point offset = Point(point) - Point(placement.origin);
        return {dot(offset, Point(placement.forward)), dot(offset, Point(placement.left)),
                dot(offset, Point(placement.up))};
    }

    template <class Visit>
    void for_each_body(Visit visit) const {
        visit(0, Transform());
        for (size_t i = 0; i < placements_.size(); ++i) {
            if (scene_.brushes[i].blocks) visit(scene_.brushes[i].model, placements_[i]);
        }
    }

    /// An entity is solid only within its bounds.
    [[nodiscard]] Box limit_of(uint32_t model, Hull hull) const {
        Box bounds = scene_.brush_models[model].bounds;
        bounds.add(scene_.brush_models[model].stated_bounds);
        const Box size = box_of(hull, scene_.game);
        return {bounds.min - size.max - 1.0F, bounds.max - size.min + 1.0F};
    }

    [[nodiscard]] Child root_of(uint32_t model, Hull hull) const {
        return hull == Hull::Point
                   ? scene_.brush_models[model].root
                   : scene_.brush_models[model].hulls.at(static_cast<size_t>(hull) - 1);
    }

    [[nodiscard]] ClipNode node_at(Hull hull, Child child) const {
        if (hull != Hull::Point) return scene_.clip_nodes[node_of(child)];
        return {scene_.nodes[node_of(child)].plane, scene_.nodes[node_of(child)].children};
    }

    [[nodiscard]] bool is_solid(uint32_t model, Hull hull, const Point& point) const {
        if (model != 0 && !limit_of(model, hull).contains(point)) return false;
        Child child = root_of(model, hull);
        while (child >= 0) {
            const ClipNode node = node_at(hull, child);
            child = node.children[height(scene_.planes[node.plane], point) < 0 ? 1 : 0];
        }
        if (hull != Hull::Point) return child == -2 || child == -6;  // the files' solid and sky
        const Contents contents = scene_.leaves[leaf_of(child)].contents;
        return contents == Contents::Solid || contents == Contents::Sky;
    }

    const std::vector<Plane>& planes_of(uint32_t model, Hull hull) {
        const auto [entry, fresh] = planes_.try_emplace({model, hull});
        if (!fresh) return entry->second;
        std::set<Child> seen;
        std::set<uint32_t> used;
        for (std::vector<Child> pending{root_of(model, hull)}; !pending.empty();) {
            const Child child = pending.back();
            pending.pop_back();
            if (child < 0 || !seen.insert(child).second) continue;
            const ClipNode node = node_at(hull, child);
            if (used.insert(node.plane).second) entry->second.push_back(scene_.planes[node.plane]);
            pending.insert(pending.end(), node.children.begin(), node.children.end());
        }
        for (int axis = 0; axis < 3; ++axis) {
            entry->second.push_back(Plane::across(axis, limit_of(model, hull).min[axis]));
            entry->second.push_back(Plane::across(axis, limit_of(model, hull).max[axis]));
        }
        return entry->second;
    }

    const Scene& scene_;
    std::span<const Transform> placements_;
    std::map<std::pair<uint32_t, Hull>, std::vector<Plane>> planes_;
};

}  // namespace leafcast::test
