#include "leafcast/cook/sun_rays.h"

#include <algorithm>

#include "leafcast/runtime/trace.h"

namespace leafcast {
namespace {

constexpr float kFar = 1e9F;

// Its loops are over whole arrays and have no branch, so that compilers make vectors of them.
class Bundle {
public:
    using Lanes = std::array<float, kSunRays>;

    Bundle(const Level& level, vec3 first, vec3 step, vec3 direction, const SunRays& wanted)
        : level_(level), first_(first), step_(step), direction_(direction) {
        for (size_t i = 0; i < kSunRays; ++i) {
            numbers_[i] = static_cast<float>(i);
            ends_[i] = wanted[i] ? kFar : 0;
        }
    }

    SunRays trace() {
        walk(level_.brush_models[kWorld].root, {}, ends_);
        return on_sky_;
    }

private:
    static bool any_left(const Lanes& start, const Lanes& end) {
        int count = 0;
        for (size_t i = 0; i < kSunRays; ++i) count += start[i] < end[i] ? 1 : 0;
        return count > 0;
    }

    /// Each ray is in `child` between two distances, if the first is the less.
    void walk(Child child, Lanes start, Lanes end) {
        while (!is_leaf(child)) {
            const Node& node = level_.nodes[node_of(child)];
            const Plane plane = level_.plane(node.plane);
            const float climb = dot(plane.normal, direction_);
            // Rays along the plane cross it so far ahead, or so far behind, that they never do.
            const float scale = -1 / (climb == 0 ? 1e-20F : climb);
            const float height = plane.height_of(first_);
            const float rise = dot(plane.normal, step_);
            Lanes before;
            Lanes after;
            for (size_t i = 0; i < kSunRays; ++i) {
                const float crossing = (height + rise * numbers_[i]) * scale;
                before[i] = glm::min(end[i], crossing);
                after[i] = glm::max(start[i], crossing);
            }
            const size_t near_side = climb < 0 ? 0 : 1;
            child = node.children[near_side];
            if (!any_left(after, end)) continue;
            if (any_left(start, before)) {
                walk(child, start, before);
                for (size_t i = 0; i < kSunRays; ++i) end[i] = glm::min(end[i], ends_[i]);
                if (!any_left(after, end)) return;
            }
            start = after;
            child = node.children[1 - near_side];
        }
        const Contents contents = level_.leaves[leaf_of(child)].contents();
        for (size_t i = 0; stops_rays(contents) && i < kSunRays; ++i) {
            if (start[i] >= end[i]) continue;
            ends_[i] = 0;
            on_sky_[i] = contents == Contents::Sky;
        }
    }

    const Level& level_;
    vec3 first_, step_, direction_;
    Lanes numbers_{};
    Lanes ends_{};  ///< 0 once a ray has stopped
    SunRays on_sky_{};
};

}  // namespace

SunRays rays_reach_sky(const Level& level, vec3 first, vec3 step, vec3 direction,
                       const SunRays& wanted) {
    if (level.settings->has_sky_leaves)
        return Bundle(level, first, step, direction, wanted).trace();
    SunRays reached{};
    for (size_t i = 0; i < kSunRays; ++i)
        reached[i] =
            wanted[i] && reaches_sky(level, first + step * static_cast<float>(i), direction);
    return reached;
}

}  // namespace leafcast
