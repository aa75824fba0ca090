#pragma once

#include "leafcast/partition/bsp_builder.h"

namespace leafcast {

/// Stands for all that is beyond the box.
inline constexpr Child kBeyond = INT32_MAX;

/// Where two cells of a tree meet.
struct Portal {
    Winding winding;
    ExactPlane plane;
    std::array<Child, 2> cells;  ///< front, back
};

/// All those within a box, and on its sides. For cells and `past_detail`, see push_down().
std::vector<Portal> portals_of(const BspTree& tree, const Box& box, bool past_detail);

}  // namespace leafcast
