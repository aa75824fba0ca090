#include <algorithm>
#include <set>

#include "leafcast/core/limits.h"
#include "leafcast/formats/bsp_lumps.h"

namespace leafcast {
namespace {

/// The levels of nodes at and below `child`, of which `room` are allowed. A loop always has too
/// many. `known` keeps each node's answer.
uint32_t levels_of(const Bsp& bsp, Child child, uint32_t room, std::vector<uint32_t>& known) {
    if (is_leaf(child)) return 0;
    uint32_t& levels = known[node_of(child)];
    if (levels != 0) return levels;
    levels = limits::kTreeDepth + 1;
    if (room == 0) return levels;
    const auto [front, back] = bsp.clip_nodes[node_of(child)].children;
    const uint32_t in_front = levels_of(bsp, front, room - 1, known);
    return levels = 1 + std::max(in_front, levels_of(bsp, back, room - 1, known));
}

}  // namespace

void drop_unsound_hulls(Bsp& bsp, Warnings& warnings) {
    std::vector<uint32_t> known(bsp.clip_nodes.size());
    size_t dropped = 0;
    for (BspModel& model : bsp.models) {
        for (Child& root : model.hulls) {
            if (levels_of(bsp, root, limits::kTreeDepth, known) <= limits::kTreeDepth) continue;
            root = kNoHull;
            ++dropped;
        }
    }
    if (dropped == 0) return;
    warnings.push_back(diagnose(Code::DamagedHull,
                                "{} collision hulls are not used: they loop, or pass {} levels",
                                dropped, limits::kTreeDepth));
}

void check_bsp_trees(Bsp& bsp) {
    struct Step {
        Child child;
        uint32_t depth;
    };
    std::vector<bool> visited(bsp.nodes.size());
    std::set<Child> sound_roots;
    std::vector<Step> pending;
    const auto walk = [&](Child root) {
        pending.assign(1, {root, 0});
        while (!pending.empty()) {
            const Step step = pending.back();
            pending.pop_back();
            if (is_leaf(step.child)) continue;
            if (visited[node_of(step.child)]) {
                refuse(Code::BadTree, "node {} is reached twice: the nodes do not form a tree",
                       step.child);
            }
            visited[node_of(step.child)] = true;
            check_limit(step.depth + 1, limits::kTreeDepth, "levels in the tree");
            for (const Child child : bsp.nodes[node_of(step.child)].children) {
                pending.push_back({child, step.depth + 1});
            }
        }
    };
    for (BspModel& model : bsp.models) {
        // Map editors make copies of a model share its whole tree.
        if (is_leaf(model.root) || sound_roots.contains(model.root)) continue;
        const Result<void> outcome = attempt([&] { walk(model.root); });
        if (outcome) {
            sound_roots.insert(model.root);
            continue;
        }
        if (&model == bsp.models.data()) throw Diagnostic(outcome.error());
        bsp.flaws.try_emplace(BspFlaw::Model, outcome.error().message);
        model.root = kSolidLeaf;
    }
}

}  // namespace leafcast
