// Which leaves may see which.
#pragma once

#include "leafcast/compile/plan.h"
#include "leafcast/compile/progress.h"
#include "leafcast/compile/space.h"
#include "leafcast/formats/bsp.h"

namespace leafcast::compiler {

/// The world with its detail taken out: convex clusters, and the portals between them.
struct VisGraph {
    struct VisPortal {
        Winding winding;
        ExactPlane plane;
        std::array<uint32_t, 2> clusters;  ///< front, back
    };

    uint32_t clusters = 0;
    std::vector<VisPortal> vis_portals;
    std::vector<uint32_t> leaf_clusters;  ///< from leaf 1 on; kNone for one in no cluster
};

/// `leaf_cells` gives the cell that each of the map's leaves is in, from leaf 1 on.
VisGraph vis_graph_of(const Space& space, const Box& box, std::span<const Child> leaf_cells);

/// By VHLT's `info_overview_point` and `info_portal`: what is at one place sees what is at another,
/// whatever lies between.
struct ForcedSight {
    vec3 from{0}, to{0};
    uint32_t is_from_everywhere = 0, is_of_everything = 0;
};
std::vector<ForcedSight> forced_sights_in(const Plan& plan);

/// The text of a `.prt` file, in the PRT1 format that editors read.
std::string portal_file_of(const VisGraph& graph);

/// Returns the vis lump, and gives each leaf the offset of its PVS in it. A draft takes a cluster
/// to see all that lies behind a chain of portals that face the right way, whether or not a line
/// passes them all.
Buffer compute_vis(const VisGraph& graph, std::span<const ForcedSight> forced, bool is_draft,
                   Bsp& bsp, const Progress& progress);

/// Gives Quake's leaves the sounds of the water and the sky that they see.
void add_ambience(Bsp& bsp);

}  // namespace leafcast::compiler
