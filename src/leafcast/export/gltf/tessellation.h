#pragma once

#include <functional>

#include "leafcast/export/gltf/vertex_light.h"

namespace leafcast::gltf {

/// Cuts polygons along those lines of their lightmaps at which the light turns. Where two share an
/// edge, each takes the other's cuts of it too, so that no crack opens.
class Tessellation {
public:
    using Visit = std::function<void(vec3, vec3, vec3)>;

    /// `light` is none for an unlit polygon, and must outlive this. Polygons are numbered from 0.
    void add(std::span<const vec3> corners, const Lightmap* light);

    /// Visits a polygon's triangles, which wind the same way as it. All polygons must be added
    /// first.
    void for_each_triangle(size_t polygon, const Visit& visit) const;

private:
    using Points = std::vector<vec3>;
    /// The coordinates of an edge's two ends, the lesser end first.
    using Edge = std::array<float, 6>;

    struct Entry {
        Points corners;
        const Lightmap* light;
        std::array<std::vector<Plane>, 2> cuts;
    };

    [[nodiscard]] Points with_all_cuts(const Points& corners) const;

    std::vector<Entry> polygons_;
    std::map<Edge, std::vector<float>> edge_cuts_;  ///< as fractions, in order
    uint64_t cells_ = 0;
};

}  // namespace leafcast::gltf
