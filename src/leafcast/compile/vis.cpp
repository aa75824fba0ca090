#include "leafcast/compile/vis.h"

#include <map>

#include "leafcast/compile/bsp_queries.h"
#include "leafcast/compile/portal_flow.h"
#include "leafcast/core/limits.h"
#include "leafcast/formats/miptex.h"

namespace leafcast::compiler {
namespace {

bool is_reachable(const Space& space, Child child) {
    if (is_leaf(child)) {
        const Cell& cell = space.cells[leaf_of(child)];
        return !cell.is_sealed_off && !cell.portals.empty();
    }
    const auto [front, back] = space.tree.nodes[node_of(child)].children;
    return is_reachable(space, front) || is_reachable(space, back);
}

void force(const ForcedSight& forced, const VisGraph& graph, const Bsp& bsp,
           std::span<ClusterSet> sight) {
    const auto clusters_at = [&](vec3 point, uint32_t is_all) {
        const uint32_t leaf = leaf_at(bsp, 0, point);
        const uint32_t cluster = leaf == 0 ? kNone : graph.leaf_clusters[leaf - 1];
        return is_all != 0        ? Range{0, graph.clusters}
               : cluster == kNone ? Range()
                                  : Range{cluster, 1};
    };
    const Range from = clusters_at(forced.from, forced.is_from_everywhere);
    const Range to = clusters_at(forced.to, forced.is_of_everything);
    for (uint32_t seer = from.first; seer < from.end(); ++seer) {
        for (uint32_t seen = to.first; seen < to.end(); ++seen) sight[seer].add(seen);
    }
}

/// A run of zeros becomes a zero and its length.
Buffer packed_row(const Buffer& row) {
    Buffer packed;
    for (size_t i = 0; i < row.size();) {
        packed.push_back(row[i]);
        if (row[i++] != 0) continue;
        packed.push_back(1);
        for (; i < row.size() && row[i] == 0 && packed.back() < UINT8_MAX; ++i) ++packed.back();
    }
    return packed;
}

}  // namespace

VisGraph vis_graph_of(const Space& space, const Box& box, std::span<const Child> leaf_cells) {
    VisGraph graph;
    std::map<Child, uint32_t> clusters{{kBeyond, kNone}};
    const auto cluster_of = [&](Child cell) {
        const auto [known, is_new] = clusters.try_emplace(cell, kNone);
        if (is_new && is_reachable(space, cell)) known->second = graph.clusters++;
        return known->second;
    };
    for (const Child cell : leaf_cells) graph.leaf_clusters.push_back(cluster_of(cell));
    for (Portal& portal : portals_of(space.tree, box, false)) {
        const std::array sides{cluster_of(portal.cells[0]), cluster_of(portal.cells[1])};
        if (sides[0] != kNone && sides[1] != kNone && width_of(portal.winding) > kOnPlane)
            graph.vis_portals.push_back({std::move(portal.winding), portal.plane, sides});
    }
    return graph;
}

std::vector<ForcedSight> forced_sights_in(const Plan& plan) {
    std::vector<ForcedSight> sights;
    for (const Entity& entity : plan.entities) {
        const vec3 origin = entity.vector("origin");
        const uint32_t is_reversed = entity.integer("reverse") != 0 ? 1 : 0;
        if (entity.class_name() == "info_overview_point")
            sights.push_back({origin, origin, is_reversed, 1 - is_reversed});
        if (const std::optional<vec3> target = plan.place_of(entity.text("target"));
            target && entity.class_name() == "info_portal")
            sights.push_back({origin, *target});
    }
    return sights;
}

std::string portal_file_of(const VisGraph& graph) {
    std::string text = formatted("PRT1\n{}\n{}\n", graph.clusters, graph.vis_portals.size());
    for (const VisGraph::VisPortal& portal : graph.vis_portals) {
        text +=
            formatted("{} {} {}", portal.winding.size(), portal.clusters[0], portal.clusters[1]);
        for (const dvec3& point : portal.winding)
            text += formatted(" ({:.3f} {:.3f} {:.3f} )", point.x, point.y, point.z);
        text += '\n';
    }
    return text;
}

Buffer compute_vis(const VisGraph& graph, std::span<const ForcedSight> forced, bool is_draft,
                   Bsp& bsp, const Progress& progress) {
    if (graph.clusters == 0) return {};
    check_limit(graph.clusters, limits::kVisCells, "leaves for vis (func_detail makes fewer)");
    std::vector<ClusterSet> sight = clusters_in_sight(graph, is_draft, progress);
    for (const ForcedSight& each : forced) force(each, graph, bsp, sight);
    Buffer lump;
    std::map<std::string, uint32_t> rows;
    std::vector<uint32_t> offsets;
    for (const ClusterSet& seen : sight) {
        Buffer row((graph.leaf_clusters.size() + 7) / 8);
        for (size_t i = 0; i < graph.leaf_clusters.size(); ++i) {
            if (graph.leaf_clusters[i] != kNone && seen.has(graph.leaf_clusters[i]))
                row[i / 8] |= static_cast<uint8_t>(1U << i % 8);
        }
        const Buffer packed = packed_row(row);
        const auto [known, is_new] = rows.try_emplace(std::string(as_text(packed)), size_of(lump));
        if (is_new) lump.insert(lump.end(), packed.begin(), packed.end());
        offsets.push_back(known->second);
    }
    for (size_t i = 0; i < graph.leaf_clusters.size(); ++i) {
        if (graph.leaf_clusters[i] != kNone)
            bsp.leaves[1 + i].vis_offset = offsets[graph.leaf_clusters[i]];
    }
    return lump;
}

void add_ambience(Bsp& bsp) {
    constexpr size_t kWater = 0;
    constexpr size_t kWind = 1;
    std::vector<std::pair<uint32_t, size_t>> sources;  // leaves, and their sounds
    for (uint32_t leaf = 1; leaf <= bsp.vis_leaves; ++leaf) {
        const Range marks = bsp.leaves[leaf].marks;
        for (uint32_t i = marks.first; i < marks.end(); ++i) {
            const BspTexinfo& info = bsp.texinfos[bsp.faces[bsp.leaf_faces[i]].texinfo];
            if (!info.special) continue;
            const std::string name = lower_case(bsp.textures[info.texture].name);
            if (is_sky_texture(name)) sources.emplace_back(leaf, kWind);
            if (name.starts_with("*water") || name.starts_with("*04water") ||
                name.starts_with("*slime"))
                sources.emplace_back(leaf, kWater);
        }
    }
    for (uint32_t leaf = 1; leaf <= bsp.vis_leaves && !sources.empty(); ++leaf) {
        if (bsp.leaves[leaf].vis_offset == kNone) continue;
        const std::vector<bool> seen = leaves_seen_from(bsp, leaf);
        for (const auto& [source, sound] : sources) {
            if (seen[source]) bsp.leaves[leaf].ambience[sound] = UINT8_MAX;
        }
    }
}

}  // namespace leafcast::compiler
