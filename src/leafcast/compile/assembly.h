// From built hulls to the records of a map.
#pragma once

#include <map>

#include "leafcast/compile/faces.h"

namespace leafcast::compiler {

/// Writes models, one after another, as the planes, faces, nodes, leaves and clip nodes of a Bsp.
class Assembly {
public:
    /// `bsp` must have its format and its texinfos already. Both arguments must outlive the
    /// Assembly.
    Assembly(Bsp& bsp, const ThinWalls& thin_walls);

    /// The world comes first. `bounds` are those of the model's brushes.
    void add_model(const BuiltHulls& hulls, const Box& bounds);

    /// The finish of each of the map's faces.
    std::vector<Finish> finishes;
    /// The cell of each of the world's leaves, as vis_graph_of() takes them.
    std::vector<Child> leaf_cells;

private:
    class TreeWriter;

    uint32_t plane_number(const ExactPlane& plane);
    Child add_clip_nodes(const Space& space, Child child);
    Child add_clip_hull(const Space& space);

    Bsp& bsp_;
    const ThinWalls& thin_walls_;
    VertexSet vertices_;
    std::map<std::array<float, 4>, uint32_t> planes_;
};

}  // namespace leafcast::compiler
