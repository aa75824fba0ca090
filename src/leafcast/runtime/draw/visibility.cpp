#include "leafcast/runtime/draw/visibility.h"

namespace leafcast {

Visibility::Visibility(const Level& level, Arena& arena)
    : leaves_(arena, level.leaf_count()),
      nodes_(arena, level.nodes.size()),
      leaf_count_(level.leaf_count()) {}

void Visibility::read_row(const Level& level, uint32_t offset) {
    const uint32_t last = level.settings->vis_leaves;
    // A damaged row may run off the data: the leaves it does not reach are not seen.
    for (uint32_t leaf = 1; leaf <= last && offset < level.vis.size();) {
        const uint8_t byte = level.vis[offset++];
        if (byte == 0) {
            leaf += offset < level.vis.size() ? 8U * level.vis[offset++] : 0;
            continue;
        }
        for (uint32_t bits = byte, seen = leaf; bits != 0; bits >>= 1, ++seen) {
            if ((bits & 1) != 0 && seen <= last) leaves_.set(seen);
        }
        leaf += 8;
    }
}

bool Visibility::mark_nodes(const Level& level, Child child) {
    if (is_leaf(child)) return leaves_[leaf_of(child)];
    const Node& node = level.nodes[node_of(child)];
    const bool front = mark_nodes(level, node.children[0]);
    const bool back = mark_nodes(level, node.children[1]);
    if (front || back) nodes_.set(node_of(child));
    return front || back;
}

void Visibility::look_from(const Level& level, uint32_t leaf, std::span<const uint16_t> parents) {
    if (leaf == from_) return;
    from_ = leaf;
    const Leaf& record = level.leaves[leaf];
    sees_all_ = record.vis_offset == Leaf::kSeesAll || record.contents() == Contents::Solid ||
                record.contents() == Contents::Sky;
    leaves_.fill(sees_all_);
    if (!sees_all_) read_row(level, record.vis_offset);
    leaves_.set(leaf);
    leaves_.reset(leaf_of(kSolidLeaf));
    nodes_.fill(false);
    if (parents.empty()) return void(mark_nodes(level, level.brush_models[kWorld].root));
    Bits nodes = nodes_;  // a local copy need not be reloaded after each byte is written
    const uint16_t* of_leaves = parents.data() + level.nodes.size();
    for_each_leaf([&](uint32_t seen) {
        for (uint32_t node = of_leaves[seen]; node != kNoParent && !nodes[node];
             node = parents[node])
            nodes.set(node);
    });
}

bool Visibility::touches(const Level& level, Child child, vec3 center, vec3 half) const {
    while (sees(child)) {
        if (is_leaf(child)) return true;
        const Node& node = level.nodes[node_of(child)];
        const Plane plane = level.plane(node.plane);
        const float height = dot_add(plane.normal, center, -plane.distance);
        if (std::abs(height) <= dot_add(abs(plane.normal), half, 0) &&
            touches(level, node.children[height > 0 ? 1 : 0], center, half)) {
            return true;
        }
        child = node.children[height > 0 ? 0 : 1];
    }
    return false;
}

bool Visibility::sees(const Level& level, const Box& box) const {
    return sees_all_ ||
           touches(level, level.brush_models[kWorld].root, box.center(), box.size() * 0.5F);
}

}  // namespace leafcast
