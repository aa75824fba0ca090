// Where a model's triangles lie in strips, so that each after the first costs one vertex.
#pragma once

#include "leafcast/core/memory.h"
#include "leafcast/runtime/frame.h"

namespace leafcast::pvr {

/// How the next triangle of a mesh goes on from one with the corners (a, b, c). A strip's first
/// triangle is even, and the two kinds then take turns.
enum class Join : uint8_t {
    None,
    Odd,   ///< as (c, b, d)
    Even,  ///< as (a, c, d)
};

/// Holds a Join for every triangle of a level's models.
class Strips {
public:
    Strips(const Level& level, Arena& arena);

    /// Finds the strips. None is longer than kTrianglesAPiece, or runs past the end of a mesh.
    void load();

    /// Returns a Join for each triangle of the mesh, which must not be a coloured one.
    [[nodiscard]] const Join* joins_of(const Mesh& mesh) const {
        const Start& start = starts_[mesh.model];
        return &joins_[start.join +
                       (mesh.corners_at - start.corners_at) / (3 * sizeof(MeshCorner))];
    }

private:
    /// Where a model's triangles start, among the level's corners and among `joins_`.
    struct Start {
        uint32_t corners_at;  ///< counted as Mesh::corners_at is
        uint32_t join;
    };

    const Level& level_;
    std::span<Start> starts_;
    std::span<Join> joins_;
};

}  // namespace leafcast::pvr
