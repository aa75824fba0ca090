#include "leafcast/inspect/leaves.h"

#include "leafcast/runtime/draw/visibility.h"

namespace leafcast {
namespace {

void gather(const Level& level, Child child, const Box& box, std::vector<int32_t>& leaves) {
    if (is_leaf(child)) {
        if (child != kSolidLeaf && leaf_of(child) <= level.settings->vis_leaves)
            leaves.push_back(~child);
        return;
    }
    const Node& node = level.nodes[node_of(child)];
    const Plane plane = level.plane(node.plane);
    const float height = plane.height_of(box.center());
    const float reach = box.reach(plane.normal);
    if (height + reach > 0) gather(level, node.children[0], box, leaves);
    if (height - reach <= 0) gather(level, node.children[1], box, leaves);
}

}  // namespace

std::vector<int32_t> leaves_in(const Level& level, const Box& box) {
    std::vector<int32_t> leaves;
    gather(level, level.brush_models[0].root, box, leaves);
    std::ranges::sort(leaves);
    return leaves;
}

std::vector<bool> seen_from(const Level& level, int64_t leaf) {
    Arena measure;
    const Visibility unbuilt(level, measure);
    std::vector<std::byte> memory(measure.used());
    Arena arena(memory);
    Visibility visibility(level, arena);
    visibility.look_from(level,
                         leaf >= 0 && leaf < level.leaf_count() ? static_cast<uint32_t>(leaf) : 0);
    std::vector<bool> seen(level.leaf_count());
    for (uint32_t i = 1; i <= level.settings->vis_leaves; ++i)
        seen[i] = visibility.sees(~static_cast<Child>(i));
    return seen;
}

}  // namespace leafcast
