// From the polygons on a tree to faces that the games accept.
#pragma once

#include <unordered_map>

#include "leafcast/compile/hulls.h"
#include "leafcast/compile/thin_walls.h"
#include "leafcast/formats/bsp.h"

namespace leafcast::compiler {

struct Face {
    Winding winding;
    bool flipped;  ///< faces the back of its node's plane
    Finish finish;
    std::vector<uint32_t> corners{};  ///< indices of the map's vertices
};

/// The leaves from which a face that lies on `node` is seen. A leaf may come more than once.
std::vector<uint32_t> leaves_facing(const Face& face, const BspTree::Node& node,
                                    const Space& space);

/// Gives one number to points that differ only by rounding.
class VertexSet {
public:
    explicit VertexSet(std::vector<vec3>& vertices) : vertices_(vertices) {}

    uint32_t add(dvec3 point);
    vec3 operator[](uint32_t number) const { return vertices_[number]; }

private:
    std::vector<vec3>& vertices_;
    std::unordered_multimap<int64_t, uint32_t> cells_;
};

/// Returns the faces of each node. They are joined, and then cut under any `thin_walls` and to the
/// size of a lightmap. Every corner that lies on another face's edge becomes a corner of that face
/// too, so that no T-junction shows a crack.
std::vector<std::vector<Face>> faces_by_node(const BuiltHull& hull,
                                             std::span<const BspTexinfo> texinfos,
                                             const ThinWalls* thin_walls, VertexSet& vertices);

}  // namespace leafcast::compiler
