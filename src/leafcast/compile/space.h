// A tree whose leaves are known as places: their shapes, their neighbours, and what fills them.
#pragma once

#include <functional>
#include <optional>

#include "leafcast/compile/brush.h"
#include "leafcast/partition/portals.h"

namespace leafcast::compiler {

struct Cell {
    BrushContents contents = BrushContents::Solid;
    /// Nothing that can be reached touches it, even through detail.
    bool is_sealed_off = false;
    Box bounds{};                     ///< empty for a leaf with no room in it
    std::vector<uint32_t> portals{};  ///< indices of Space::portals
};

/// A path from an entity to beyond the map.
struct LeakPath {
    size_t seed;
    std::vector<vec3> points;
};

class Space {
public:
    /// `bounds` must leave room round all that is solid.
    Space(BspTree its_tree, const Box& bounds);

    /// Sets each cell's contents and `is_sealed_off` from `find`, by a vote of up to three points
    /// well inside the cell.
    void survey(const std::function<Cell(dvec3)>& find);

    /// Where turned brushes nearly meet, a thin cell may run from within them on into the open. If
    /// it were solid, it would be an unseen wall, or hide the face that it lay on. This opens each
    /// such cell that has a point for which `is_air` holds.
    void open_slivers(const std::function<bool(dvec3)>& is_air);

    /// The leaves that can be reached from any seed without entering contents that `stops`.
    struct Flood {
        std::vector<bool> reached;
        std::optional<LeakPath> leak;  ///< the one through fewest portals
    };
    [[nodiscard]] Flood flood(std::span<const dvec3> seeds, bool (*stops)(BrushContents)) const;

    /// Whether `test` holds for any cell that touches a winding on the side that `facing` points
    /// to.
    [[nodiscard]] bool faces_any(const Winding& winding, dvec3 facing,
                                 bool (*test)(const Cell&)) const;

    /// The leaves from which a face is seen, where `child` is on that side of its node. Turned
    /// brushes that nearly meet leave slivers on a face, and it is seen through those.
    [[nodiscard]] std::vector<uint32_t> leaves_before(Winding winding, dvec3 facing,
                                                      Child child) const;

    [[nodiscard]] const Cell& cell_at(dvec3 point) const { return cells[tree.leaf_at(point)]; }

    BspTree tree;
    std::vector<Portal> portals;
    std::vector<Cell> cells;  ///< by leaf
};

}  // namespace leafcast::compiler
