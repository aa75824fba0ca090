#pragma once

#include <span>

#include "leafcast/render/soft/blocks.h"
#include "leafcast/render/soft/mesh_triangle.h"

namespace leafcast::soft {

/// A band's depth buffer, and the blocks in which triangles have been in front of it.
struct TriangleTarget {
    uint32_t top, rows, width;
    float* depths;
    Block* blocks;
    const MeshTriangle** owners;  ///< the triangle of each listed block
};

/// The most that scan_triangles() takes at a time.
inline constexpr size_t kTrianglesAtOnce = 16;

/// Tests and writes the triangles' depth, in order, by the same rule as scan_spans() for which
/// pixels are theirs. The lists need room for a whole band for each. Returns how many blocks it
/// listed.
size_t scan_triangles(std::span<const MeshTriangle> triangles, const ScreenPoint* points,
                      const TriangleTarget& target);

}  // namespace leafcast::soft
