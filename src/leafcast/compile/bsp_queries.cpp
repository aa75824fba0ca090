#include "leafcast/compile/bsp_queries.h"

namespace leafcast::compiler {
namespace {

/// Whether `test(leaf)` holds for any leaf below `child` that a shape may touch.
/// `heights_over(plane)` gives the shape's lowest and highest heights over a plane.
bool any_leaf_by(const Bsp& bsp, Child child, const auto& heights_over, const auto& test) {
    while (!is_leaf(child)) {
        const BspNode& node = bsp.nodes[node_of(child)];
        const auto [low, high] = heights_over(bsp.planes[node.plane]);
        if (low <= 0 && high >= 0 && any_leaf_by(bsp, node.children[0], heights_over, test))
            return true;
        child = node.children[low > 0 ? 0 : 1];
    }
    return test(leaf_of(child));
}

}  // namespace

std::vector<vec3> corners_of(const Bsp& bsp, const BspFace& face) {
    std::vector<vec3> corners;
    for (uint32_t i = face.corners.first; i < face.corners.end(); ++i)
        corners.push_back(bsp.vertices[bsp.corners[i]]);
    return corners;
}

uint32_t leaf_at(const Bsp& bsp, uint32_t model, vec3 point) {
    Child child = bsp.models[model].root;
    while (!is_leaf(child)) {
        const BspNode& node = bsp.nodes[node_of(child)];
        child = node.children[bsp.planes[node.plane].height_of(point) > 0 ? 0 : 1];
    }
    return leaf_of(child);
}

bool is_solid_at(const Bsp& bsp, uint32_t model, vec3 point) {
    return stops_rays(bsp.leaves[leaf_at(bsp, model, point)].contents);
}

std::vector<uint32_t> open_leaves_in(const Bsp& bsp, const Box& box) {
    const auto heights_over = [&](const Plane& plane) {
        const float height = plane.height_of(box.center());
        return std::pair(height - box.reach(plane.normal), height + box.reach(plane.normal));
    };
    std::vector<uint32_t> leaves;
    any_leaf_by(bsp, bsp.models[0].root, heights_over, [&](uint32_t leaf) {
        if (!stops_rays(bsp.leaves[leaf].contents)) leaves.push_back(leaf);
        return false;
    });
    return leaves;
}

bool may_touch_solid(const Bsp& bsp, std::span<const vec3> points) {
    const auto heights_over = [&](const Plane& plane) {
        std::pair range(std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest());
        for (const vec3& point : points)
            range = {std::min(range.first, plane.height_of(point)),
                     std::max(range.second, plane.height_of(point))};
        return range;
    };
    return any_leaf_by(bsp, bsp.models[0].root, heights_over,
                       [&](uint32_t leaf) { return stops_rays(bsp.leaves[leaf].contents); });
}

std::vector<bool> leaves_seen_from(const Bsp& bsp, uint32_t leaf) {
    const uint32_t offset = bsp.leaves[leaf].vis_offset;
    std::vector<bool> seen(1 + bsp.vis_leaves, offset == kNone);
    for (size_t at = offset, next = 1; at < bsp.vis.size() && next < seen.size(); ++at) {
        const uint8_t bits = bsp.vis[at];
        for (size_t i = 0; i < 8 && next + i < seen.size(); ++i)
            seen[next + i] = (bits >> i & 1) != 0;
        next += bits != 0 || ++at == bsp.vis.size() ? 8 : size_t{8} * bsp.vis[at];
    }
    return seen;
}

}  // namespace leafcast::compiler
