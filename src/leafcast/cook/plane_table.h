#pragma once

#include <map>
#include <vector>

#include "leafcast/level/level.h"

namespace leafcast {

/// Packs the planes that are asked for, over a table of shared normals. Older compilers leave in
/// three times as many planes as the map uses.
class PlaneTable {
public:
    explicit PlaneTable(std::span<const Plane> source);

    /// From an index in the source to one in planes().
    uint32_t add(uint32_t source_index);

    [[nodiscard]] std::span<const PackedPlane> planes() const { return planes_; }
    [[nodiscard]] std::span<const vec3> normals() const { return normals_; }

private:
    uint32_t add_normal(vec3 normal);

    std::span<const Plane> source_;
    std::vector<uint32_t> packed_as_;
    std::vector<PackedPlane> planes_;
    std::vector<vec3> normals_;
    std::map<std::array<float, 3>, uint32_t> normal_indices_;  ///< by value, so that -0 is 0
};

}  // namespace leafcast
