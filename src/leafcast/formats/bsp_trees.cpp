#include "leafcast/base/limits.h"
#include "leafcast/formats/bsp_lumps.h"

namespace leafcast {

void check_bsp_trees(const Bsp& bsp) {
    enum class Visit : uint8_t { Never, AsRoot, AsChild };
    struct Step {
        Child child;
        uint32_t depth;
    };
    std::vector<Visit> visits(bsp.nodes.size(), Visit::Never);
    std::vector<Step> pending;
    for (const BspModel& model : bsp.models) {
        // Map editors make copies of a model share its whole tree.
        if (is_leaf(model.root) || visits[node_of(model.root)] == Visit::AsRoot) continue;
        pending.push_back({model.root, 0});
        while (!pending.empty()) {
            const Step step = pending.back();
            pending.pop_back();
            if (is_leaf(step.child)) continue;
            Visit& visit = visits[node_of(step.child)];
            if (visit != Visit::Never) {
                refuse(Code::BadTree, "node {} is reached twice: the nodes do not form a tree",
                       step.child);
            }
            visit = step.depth == 0 ? Visit::AsRoot : Visit::AsChild;
            check_limit(step.depth + 1, limits::kTreeDepth, "levels in the tree");
            for (const Child child : bsp.nodes[node_of(step.child)].children) {
                pending.push_back({child, step.depth + 1});
            }
        }
    }
}

}  // namespace leafcast
